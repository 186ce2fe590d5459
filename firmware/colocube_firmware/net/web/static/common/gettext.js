// The language that a page speaks, and its words in that language. Whatever a catalogue lacks stays English.
// Call _() where the text is used: at a module's top level, the language is not known yet.
const PATIENCE_MS = 5000;
export const asked = (new URLSearchParams(location.search).get("lang") || "").toLowerCase();
const catalogues = new Map();
let catalogue = { messages: {} };
let latest;

export let language = "en";
// Each language that the prop has, with its own name for itself.
export let languages = { en: "English" };

// Fills in each {name}, and gives a list, so that a fact can be an element.
export const pieces = (text, facts) => text.split(/\{(\w+)\}/).map((piece, place) => (place % 2 ? facts[piece] : piece));

const fill = (text, facts) => (facts ? pieces(text, facts).join("") : text);
const find = (key) => (Object.prototype.hasOwnProperty.call(catalogue.messages, key) ? catalogue.messages[key] : null);

export const _ = (text, facts) => fill(find(text) || text, facts);
export const pgettext = (context, text, facts) => fill(find(`${context}\u0004${text}`) || text, facts);

export function ngettext(one, many, count, facts) {
  const forms = find(one);
  const form = forms && forms[catalogue.plural[count < 200 ? count : 100 + (count % 100)]];
  return fill(form || (count === 1 ? one : many), facts);
}

// Languages differ in what goes between sentences, and between the items of a list.
const joined = (pair, parts) => parts.filter(Boolean).reduce((first, second) => (first ? fill(pair, { first, second }) : second), "");
export const sentences = (...parts) => joined(pgettext("two sentences in a row", "{first} {second}"), parts);
export const listed = (items) => joined(pgettext("two items of a list", "{first}, {second}"), items);

// For a request's headers, so that the prop answers in the page's language.
export const inOurLanguage = () => ({ "Accept-Language": language });

// The reader's choice overrules the address, which overrules the prop. Never fails.
export function speak(configured, chosen) {
  const turn = firstOf([chosen, asked, configured, language]).then((found) => {
    if (turn !== latest) return latest;
    if (found) adopt(found);
  });
  return (latest = turn);
}

async function firstOf(codes) {
  for (const code of codes.filter(Boolean)) {
    if (!catalogues.has(code)) catalogues.set(code, load(code));
    const found = await catalogues.get(code);
    if (found) return found;
  }
}

async function load(code) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`/words/${encodeURIComponent(code)}.json`, { signal: waiting.signal });
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(response.statusText);
    return await response.json();
  } catch {
    catalogues.delete(code); // the next call tries again
    return null;
  }
}

// In a page's HTML, `data-t` marks an element's text, and may give its context. `data-t-label` marks its aria-label.
const marked = [...document.querySelectorAll("[data-t]")].map((node) => [node, node.textContent]);
const labelled = [...document.querySelectorAll("[data-t-label]")].map((node) => [node, node.getAttribute("aria-label")]);

function adopt(found) {
  const before = language;
  catalogue = found;
  ({ language, languages } = found);
  if (language === before) return;
  document.documentElement.lang = language;
  for (const [node, text] of marked) node.textContent = node.dataset.t ? pgettext(node.dataset.t, text) : _(text);
  for (const [node, text] of labelled) node.setAttribute("aria-label", _(text));
}
