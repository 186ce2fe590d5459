import { el } from "../common/dom.js";
import { colourTable, pileTable, secondsTable } from "./tables.js";
import { tutorial } from "./tutorial.js";
import { WORDS } from "./words.js";
import { TERMS, chooseLanguage } from "./working.js";
import { worksheet } from "./worksheet.js";

const RETRY_MS = 2000;
const main = document.querySelector("main");

async function loadTables() {
  for (;;) {
    try {
      const response = await fetch("/expert/tables");
      if (response.ok) return await response.json();
    } catch {
      // Said below, whatever the cause.
    }
    main.replaceChildren(el("p", { class: "card", role: "alert" }, WORDS[chooseLanguage("en")].offline));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function reference(page) {
  const { tables, words, terms, lang } = page;
  const manual = (level) => el("a", { class: "button", href: `/manual?lang=${lang}&level=${level}` }, terms.levels[level]);
  return el(
    "div",
    { class: "stack" },
    el("section", { class: "card stack" }, el("h2", {}, words.manual), el("div", { class: "row" }, tables.levels.map(manual))),
    [colourTable, secondsTable, pileTable].map((table) => el("div", { class: "card" }, table(page))),
  );
}

const tables = await loadTables();
const lang = chooseLanguage(tables.language);
const page = { tables, lang, words: WORDS[lang], terms: TERMS[lang] };
const views = { learn: tutorial(page), worksheet: worksheet(page), tables: reference(page) };
const tabs = Object.keys(views).map((name) => el("a", { href: `#${name}` }, page.words.tabs[name]));
const other = lang === "en" ? "ja" : "en";
const language = Object.assign(document.getElementById("language"), {
  textContent: WORDS[other].name, lang: other, hidden: false,
});

function showTab() {
  const current = tabs.find((tab) => tab.hash === location.hash) ?? tabs[0];
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab === current ? "page" : "false");
    views[tab.hash.slice(1)].hidden = tab !== current;
  }
  language.href = `?lang=${other}${current.hash}`;
}

document.title = `${page.words.title} · ${page.terms.title}`;
document.getElementById("title").textContent = page.words.title;
document.getElementById("tabs").append(...tabs);
document.querySelector("footer").textContent = page.terms.credit;
main.replaceChildren(...Object.values(views));
addEventListener("hashchange", showTab);
showTab();
