// A control for each shape of value. Each takes the value, calls `set` on a change, and gives its first input the id.
import { clock } from "../../common/clock.js";
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { ordered } from "./order.js";

const VERBATIM = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
const isMask = (value) => typeof value === "string" && value.startsWith("********");

export function control(field, value, saved, set, id, form) {
  const name = (option) => form.options[option] ?? option;
  const make = (shape, held, put, attributes) => CONTROLS[shape.control]({ shape, value: held, set: put, attributes, name, make, field });
  const attributes = { id, "aria-describedby": `${id}-help ${id}-mistake` };
  if (field.control === "modules") return ordered({ shape: field.shape, value, set, attributes, name: (module) => form.modules[module], repeats: true });
  if (field.control === "levels") return ordered({ shape: field.shape, value, set, attributes, name });
  const plain = (held, put, its) => make(field.shape, held, put, its);
  const mask = field.secret && [value, saved].find(isMask);
  if (mask) return secret(field, mask, value, set, attributes, plain);
  return field.shape.words.length ? orWord(field, value, set, attributes, plain, name) : plain(value, set, attributes);
}

// The old value stays until a new one is typed.
function secret(field, mask, value, set, attributes, plain) {
  const box = el("div", { class: "row" });
  const button = (text, onclick, more) => el("button", { type: "button", onclick, ...more }, text);
  const retyping = (shown, ifEmpty) => box.replaceChildren(plain(shown, (typed) => set(typed || ifEmpty), attributes), back);
  function kept() {
    const remove = () => (set(null), retyping(null, null));
    const replace = () => (retyping(null, mask), box.firstChild.focus());
    const removable = !field.required && field.default === null;
    box.replaceChildren(
      el("span", { class: "muted whole-row" }, _("It is set, and can't be shown.")),
      button(_("Replace"), replace, { "aria-describedby": `${attributes.id}-label` }),
    );
    if (removable) box.append(button(_("Remove"), remove, { "aria-describedby": `${attributes.id}-label` }));
  }
  const back = button(_("Keep the old one"), () => (set(mask), kept()));
  if (value === mask) kept();
  else retyping(value, value && mask);
  return box;
}

// "off" and its like are picked from a list, beside the value's own control.
function orWord(field, value, set, attributes, plain, name) {
  const isWord = field.shape.words.includes(value);
  let own = isWord ? "" : value;
  const inner = plain(own, (typed) => set((own = typed ?? "")), { ...attributes, id: `${attributes.id}-own`, "aria-labelledby": `${attributes.id}-label` });
  inner.hidden = isWord;
  const onchange = ({ target }) => {
    inner.hidden = target.value !== "";
    set(target.value || own);
    if (!inner.hidden) inner.focus();
  };
  const choices = [
    ...field.shape.words.map((word) => el("option", { value: word, selected: word === value }, name(word))),
    el("option", { value: "", selected: !isWord }, _("Set a value")),
  ];
  return el("div", { class: "row" }, el("select", { ...attributes, onchange }, choices), inner);
}

// An emptied number is a mistake to point out, but an emptied text is a key that is not set.
const typed = (more, empty) => ({ shape, value, set, attributes, field }) => {
  const oninput = ({ target }) => set(target.value.trim() || (field.default === null ? null : empty));
  return el("input", { ...VERBATIM, ...more(shape), ...attributes, value: value ?? "", oninput });
};

function area(text, oninput, attributes) {
  return el("textarea", { ...VERBATIM, rows: 4, ...attributes, oninput: ({ target }) => oninput(target.value) }, text ?? "");
}

const tick = (checked, onchange, attributes) => el("input", { type: "checkbox", checked: Boolean(checked), ...attributes, onchange: ({ target }) => onchange(target.checked) });
const group = ({ id, ...rest }, ...children) => el("div", { class: "choices", role: "group", id, "aria-labelledby": `${id}-label`, ...rest }, children);
const span = (shape, show = String) => ({ class: "short", placeholder: shape.high < 1e7 && `${show(shape.low)} – ${show(shape.high)}` });

const CONTROLS = {
  text: typed(() => ({ class: "grow" }), ""),
  whole: typed((shape) => ({ ...span(shape), inputmode: "numeric" }), ""),
  number: typed((shape) => ({ ...span(shape), inputmode: "decimal" }), ""),
  time: typed((shape) => span(shape, clock), ""),
  flag: ({ value, set, attributes }) => tick(value, set, attributes),
  lines: ({ value, set, attributes }) => area(value, (text) => set(text.trim() ? text : null), attributes),
  choice: ({ shape, value, set, attributes, name }) =>
    el("select", { ...attributes, onchange: ({ target }) => set(target.value) }, shape.options.map((option) => el("option", { value: option, selected: option === String(value) }, name(option)))),

  table({ value, set, attributes }) {
    const read = (text) => text.split("\n").filter((line) => line.trim()).map((line) => line.match(/([^:]*):?(.*)/).slice(1).map((part) => part.trim()));
    const text = Object.entries(value ?? {}).map((pair) => pair.join(": ")).join("\n");
    return area(text, (lines) => set(lines.trim() ? Object.fromEntries(read(lines)) : null), attributes);
  },

  list(all) {
    const { shape, value, set, attributes, name, make } = all;
    if (shape.low === shape.high) {
      const items = Array.isArray(value) ? [...value] : Array(shape.low).fill(value);
      const put = (n) => (item) => ((items[n] = item), set([...items]));
      return group(attributes, items.map((item, n) => el("label", {}, make(shape.item, item, put(n), {}), _("Panel {n}", { n: n + 1 }))));
    }
    if (shape.item.control !== "choice") {
      // A comma among numbers may be a decimal point, so the prop is left to part those.
      const oninput = ({ target }) => set(shape.item.control === "number" ? target.value : target.value.split(/[,;、，\s]+/).filter(Boolean));
      return el("input", { ...VERBATIM, ...attributes, class: "grow", value: [value].flat().join(", "), oninput });
    }
    let ticked = [...value];
    const toggle = (option) => (on) => set((ticked = on ? [...ticked, option] : ticked.filter((other) => other !== option)));
    const order = [...new Set([...value, ...shape.item.options])];
    const boxes = order.map((option) => el("label", {}, tick(value.includes(option), toggle(option)), name(option)));
    const inView = boxes.length > 8 ? Math.max(6, value.length) : boxes.length;
    const rest = boxes.slice(inView);
    return group(
      attributes,
      boxes.slice(0, inView),
      rest.length ? el("details", {}, el("summary", {}, _("Others")), el("div", { class: "choices" }, rest)) : null,
    );
  },
};
