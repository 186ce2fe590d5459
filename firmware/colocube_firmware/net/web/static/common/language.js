// The language that a page speaks, and its words in that language.
const LANGUAGES = ["en", "ja"];
const asked = new URLSearchParams(location.search).get("lang")?.toLowerCase();
let labelled;

export let language = "en";
export const otherLanguage = () => LANGUAGES.find((name) => name !== language);

// Takes { en: {...}, ja: {...} }, or { key: [English, Japanese] }. The result follows the page's language.
export const loadWords = (all) =>
  new Proxy(all, { get: (_, key) => (all.en ? all[language][key] : all[key]?.[LANGUAGES.indexOf(language)]) });

// The reader's choice overrules the address, which overrules the prop. Fills in what `data-t` names.
export function speak(words, configured, chosen) {
  language = [chosen, asked, configured, language].find((name) => LANGUAGES.includes(name));
  if (labelled === language) return;
  labelled = document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-t]")) node.textContent = words[node.dataset.t];
  for (const node of document.querySelectorAll("[data-t-label]")) node.setAttribute("aria-label", words[node.dataset.tLabel]);
}
