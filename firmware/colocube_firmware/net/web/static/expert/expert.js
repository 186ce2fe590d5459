import { el } from "../common/dom.js";
import { language, otherLanguage, speak } from "../common/language.js";
import { colourChart, pileChart, secondsChart } from "./charts.js";
import { tutorial } from "./tutorial.js";
import { words } from "./words.js";
import { terms } from "./working.js";
import { worksheet } from "./worksheet.js";

const RETRY_MS = 2000;
const main = document.querySelector("main");

async function loadCharts() {
  for (;;) {
    try {
      const response = await fetch("/expert/tables");
      if (response.ok) return await response.json();
    } catch {
      // Said below, whatever the cause.
    }
    main.replaceChildren(el("p", { class: "card", role: "alert" }, words.offline));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function reference(charts) {
  const manual = (level) => el("a", { class: "button", href: `/manual?lang=${language}&level=${level}` }, terms.levels[level]);
  return el(
    "div",
    { class: "stack" },
    el("section", { class: "card stack" }, el("h2", {}, words.manual), el("div", { class: "row" }, charts.levels.map(manual))),
    [colourChart, secondsChart, pileChart].map((chart) => el("div", { class: "card" }, chart(charts))),
  );
}

speak(words);
const charts = await loadCharts();
speak(words, charts.language);
const views = { learn: tutorial(charts), worksheet: worksheet(charts), tables: reference(charts) };
const tabs = Object.keys(views).map((name) => el("a", { href: `#${name}` }, words.tabs[name]));
const switcher = Object.assign(document.getElementById("language"), {
  textContent: words.otherLanguage, lang: otherLanguage(), hidden: false,
});

function showTab() {
  const current = tabs.find((tab) => tab.hash === location.hash) ?? tabs[0];
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab === current ? "page" : "false");
    views[tab.hash.slice(1)].hidden = tab !== current;
  }
  switcher.href = `?lang=${switcher.lang}${current.hash}`;
}

document.title = `${words.title} · ${terms.title}`;
document.getElementById("title").textContent = words.title;
document.getElementById("tabs").append(...tabs);
document.querySelector("footer").textContent = terms.credit;
main.replaceChildren(...Object.values(views));
addEventListener("hashchange", showTab);
showTab();
