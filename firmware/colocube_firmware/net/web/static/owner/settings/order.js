// A list that the owner picks from a set, and puts in order.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { settle } from "../taps.js";

export function ordered({ shape, value, set, attributes, name, repeats }) {
  const { id } = attributes;
  const node = el("div", { class: "ordered", role: "group", "aria-labelledby": `${id}-label` });
  let items = [...value];

  function change(next, ...focusable) {
    set((items = next));
    draw();
    settle(node);
    focusable.map((selector) => node.querySelector(`${selector}:enabled`)).find(Boolean)?.focus({ preventScroll: true });
  }

  function row(item, place) {
    const others = [...items.slice(0, place), ...items.slice(place + 1)];
    const button = (job, mark, label, disabled, onclick) => el("button", { type: "button", "data-job": job, "aria-label": label, disabled, onclick }, mark);
    const move = (job, to) => () =>
      change([...others.slice(0, to), item, ...others.slice(to)], `li:nth-child(${to + 1}) [data-job=${job}]`, `li:nth-child(${to + 1}) button`);
    const facts = { name: name(item) };
    return el(
      "li",
      {},
      el("span", {}, `${place + 1}. ${name(item)}`),
      button("up", "↑", _("Move {name} up", facts), place === 0, move("up", place - 1)),
      button("down", "↓", _("Move {name} down", facts), place === items.length - 1, move("down", place + 1)),
      button("remove", "×", _("Remove {name}", facts), items.length <= shape.low, () => change(others, "select")),
    );
  }

  function draw() {
    const left = shape.item.options.filter((option) => repeats || !items.includes(option));
    const full = items.length >= shape.high || !left.length;
    const onchange = ({ target }) => change([...items, target.value], "select", "li:last-child button");
    const choices = left.map((option) => el("option", { value: option }, name(option)));
    node.replaceChildren(
      el("ol", {}, items.map(row)),
      el("select", { ...attributes, disabled: full, onchange }, el("option", { value: "" }, full ? _("The list is full") : _("Add one…")), choices),
    );
  }

  draw();
  return node;
}
