// One key as a label, its help, its control and its mistakes.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { control } from "./controls.js";
import { mistakeText } from "./mistakes.js";
import { withLinks } from "../keys.js";

export const label = (entry) => entry.label;
export const help = (entry) => entry.help;
export const groupsOf = (form) => form.pages.flatMap((page) => page.groups);
// A command that is longer than a phone is wide breaks after a slash, not inside a name.
export const breakable = (text) => text.split(/(\w\/)/).map((part, n) => [part, n % 2 === 1 && el("wbr")]);
export const at = (values, key) => key.split(".").reduce((inner, name) => inner?.[name], values);

export function nested(flat) {
  const all = {};
  for (const [key, value] of flat) {
    const names = key.split(".");
    names.slice(0, -1).reduce((inner, name) => (inner[name] ??= {}), all)[names.at(-1)] = value;
  }
  return all;
}

// Many keys share a label, such as "Pin", so the section's goes with it.
export function fullName(form, key) {
  const group = groupsOf(form).find((each) => each.key === key || each.fields.some((field) => field.key === key));
  const field = !group?.bare && group?.fields.find((each) => each.key === key);
  return group ? [group, field].filter(Boolean).map(label).join(" › ") : key;
}

// `key` is as the prop names it in a mistake, such as webhooks[2].url.
export function fieldNode(form, field, key, value, set, mistakes) {
  const id = `key-${key.replace(/\W+/g, "-")}`;
  const own = mistakes.filter((mistake) => mistake.key === key);
  const input = control(field, value, at(form.values, key), set, id, form);
  const caption = el("label", { for: id, id: `${id}-label` }, label(field));
  const node = el(
    "div",
    { class: `field${own.length ? " marked" : ""}`, "data-key": key },
    field.shape.control === "flag" ? el("div", { class: "switch" }, caption, input) : caption,
    el("p", { class: "muted", id: `${id}-help` }, help(field)),
    field.shape.control !== "flag" && input,
    el("div", { id: `${id}-mistake` }, own.map((mistake) => el("p", { class: "problem" }, withLinks(mistakeText(mistake))))),
  );
  if (own.length) node.querySelector("input, select, textarea")?.setAttribute("aria-invalid", "true");
  return node;
}

export const showFirstMark = (node) => bringIntoView([...node.querySelectorAll(".marked")]);

export function showField(node, key) {
  const fields = [...node.querySelectorAll("[data-key]")].filter((field) => field.dataset.key === key);
  fields[0]?.classList.add("sought");
  bringIntoView(fields);
}

function bringIntoView(marked) {
  for (const each of marked) for (let fold = each; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  marked[0]?.scrollIntoView({ block: "center" });
  marked[0]?.querySelector("input, select, textarea, button")?.focus({ preventScroll: true });
}
