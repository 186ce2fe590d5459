// The prop's messages name settings by their keys, such as cube.chain. Owners know them by their labels.
import { el } from "../common/dom.js";
import { language } from "../common/gettext.js";
import { call } from "./api.js";
import { fullName, groupsOf } from "./settings/fields.js";

const DOTTED = /([a-z]+(?:\.[a-z_]+)+)/;
const forms = new Map();

// The text, in which each key becomes a link to its field. Off the settings, that opens beside what is being read.
export function withLinks(text) {
  const node = el("span", {}, text);
  if (!DOTTED.test(text)) return node;
  if (!forms.has(language)) forms.set(language, call("GET", "/api/settings/form"));
  const target = !location.hash.startsWith("#settings") && "_blank";
  const link = (form, key) => el("a", { href: `/owner#settings/${key}`, target }, fullName(form, key));
  const isKey = (form, word) => groupsOf(form).some(({ fields }) => fields.some(({ key }) => key === word));
  forms.get(language).then(
    (form) => node.replaceChildren(...text.split(DOTTED).map((piece, n) => (n % 2 && isKey(form, piece) ? link(form, piece) : piece))),
    () => forms.delete(language),
  );
  return node;
}
