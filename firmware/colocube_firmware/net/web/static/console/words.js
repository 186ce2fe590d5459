import { PHRASES } from "./phrases.js";

const LANGUAGES = ["en", "ja"];
const STORED = "colocube-language";

export let language = "en";

// A phrase as a list of nodes and strings, so that a fact can be an element.
export function phrase(key, facts = {}) {
  const pieces = PHRASES[key][LANGUAGES.indexOf(language)].split(/\{(\w+)\}/);
  return pieces.map((piece, place) => (place % 2 ? facts[piece] : piece));
}

export const t = (key, facts) => phrase(key, facts).join("");
export const known = (key) => key in PHRASES;

export function speak(next) {
  language = document.documentElement.lang = next;
  for (const node of document.querySelectorAll("[data-t]")) node.textContent = t(node.dataset.t);
  for (const node of document.querySelectorAll("[data-t-label]")) node.setAttribute("aria-label", t(node.dataset.tLabel));
}

// A browser that refuses storage still keeps the choice while the page is open.
let chosen = null;
try {
  chosen = LANGUAGES.find((name) => name === localStorage.getItem(STORED)) ?? null;
} catch {}

export const chosenLanguage = () => chosen;

export function choose(next) {
  chosen = next;
  try {
    localStorage.setItem(STORED, next);
  } catch {}
}

export const two = (number) => String(number).padStart(2, "0");
export const clock = (seconds) => `${two(Math.floor(seconds / 60))}:${two(Math.floor(seconds % 60))}`;
