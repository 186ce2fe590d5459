import { el } from "./dom.js";
import { language, languages } from "./gettext.js";

// Keeps a <select> listing the prop's languages, with the page's own chosen.
export function listLanguages(select) {
  const key = JSON.stringify([language, languages]);
  if (select.dataset.listed === key) return;
  select.dataset.listed = key;
  select.textContent = "";
  select.append(...Object.entries(languages).map(([lang, name]) => el("option", { value: lang, lang, selected: lang === language }, name)));
}
