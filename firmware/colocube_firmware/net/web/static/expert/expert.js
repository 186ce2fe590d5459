import { credit, gameTitle } from "../common/credit.js";
import { el } from "../common/dom.js";
import { _, asked, language, languages, speak } from "../common/gettext.js";
import { levelName } from "../common/levels.js";
import { endingOf, followTheme, storyOf, theme } from "../common/theme.js";
import { offline } from "./asking.js";
import { lessonOf } from "./lesson.js";
import { tutorial } from "./tutorial.js";

const RETRY_MS = 2000;
const RECHECK_MS = 20000;
const main = document.querySelector("main");

const fetchCharts = () => fetch(`/expert/tables?${new URLSearchParams({ lang: asked })}`).then((response) => (response.ok ? response.text() : null)).catch(() => null);

async function loadCharts() {
  for (;;) {
    const text = await fetchCharts();
    await speak(text && JSON.parse(text).language);
    if (text) return text;
    main.replaceChildren(el("p", { class: "card", role: "alert" }, offline()));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// The owner may change the levels or the book while a phone has this open. The notes outlast a reload.
async function reloadIfChanged(loaded) {
  const text = !document.hidden && (await fetchCharts());
  if (text && text !== loaded) location.reload();
}

function reference(charts, level, lesson) {
  const secret = level.uses_book && !charts.public;
  const manual = el("a", { class: "button primary", href: `/manual?lang=${language}&level=${level.name}` }, levelName(level));
  return el(
    "div",
    { class: "stack" },
    el(
      "section",
      { class: "card stack" },
      el("h2", {}, _("Read the manual")),
      secret
        ? el(
            "p",
            {},
            _(
              "This level’s manual holds the code book, which is a secret. Use the printed one. If you have none, it may be yours to find.",
            ),
          )
        : manual,
    ),
    lesson.tables.map((table) => el("div", { class: "card" }, table)),
  );
}

function address(changes) {
  const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  return `?${query}${location.hash}`;
}

const wanted = (key) => ({ name }) => name === (new URLSearchParams(location.search).get(key) || "").toLowerCase();

function showTheme() {
  document.title = `${_("Expert’s page")} · ${theme.title || gameTitle()}`;
  document.getElementById("title").textContent = theme.title || _("Expert’s page");
  // The prop gives an ending only once the run has reached it.
  const told = [storyOf(theme), endingOf("solved"), endingOf("failed")].filter(Boolean);
  Object.assign(document.getElementById("story"), { hidden: !told.length }).replaceChildren(...told);
}

async function start(loaded) {
  const charts = JSON.parse(loaded);
  const levels = Object.values(charts.levels);
  const level = levels.find(wanted("level")) || levels.find(({ practice, for_children }) => !practice && !for_children) || levels[0];
  const modules = level.modules.filter((each) => each === level.modules.find(({ name }) => name === each.name));
  const module = modules.find(wanted("module")) || modules[0];
  const lesson = await lessonOf(charts.lessons[level.name][module.name], { ...module, colours: charts.colours }, level);
  const views = { learn: tutorial(lesson, module), ...(lesson.worksheet && { worksheet: lesson.worksheet }), tables: reference(charts, level, lesson) };
  const levelLinks = levels.map((each) => el("a", { "aria-current": each === level && "true" }, levelName(each)));
  const moduleLinks = modules.map((each) => el("a", { "aria-current": each === module && "true" }, each.title));
  const tabNames = { learn: _("Learn"), worksheet: _("Worksheet"), tables: _("Tables") };
  const tabs = Object.keys(views).map((name) => el("a", { href: `#${name}` }, tabNames[name]));
  const languageLinks = Object.entries(languages).filter(([lang]) => lang !== language).map(([lang, name]) => el("a", { lang }, name));

  function showTab() {
    const current = tabs.find((tab) => tab.hash === location.hash) || tabs[0];
    for (const tab of tabs) {
      tab.setAttribute("aria-current", tab === current ? "page" : "false");
      views[tab.hash.slice(1)].hidden = tab !== current;
    }
    document.body.dataset.tab = current.hash.slice(1);
    for (const link of languageLinks) link.href = address({ lang: link.lang });
    levelLinks.forEach((link, index) => (link.href = address({ level: levels[index].name })));
    moduleLinks.forEach((link, index) => (link.href = address({ module: modules[index].name })));
  }

  showTheme();
  followTheme(showTheme);
  document.getElementById("languages").append(...languageLinks);
  document.getElementById("tabs").append(...tabs);
  Object.assign(document.getElementById("levels"), { hidden: levels.length < 2 }).append(...levelLinks);
  Object.assign(document.getElementById("modules"), { hidden: modules.length < 2 }).append(...moduleLinks);
  document.querySelector("footer").textContent = credit();
  main.replaceChildren(...Object.values(views));
  addEventListener("hashchange", showTab);
  document.addEventListener("visibilitychange", () => reloadIfChanged(loaded));
  setInterval(() => reloadIfChanged(loaded), RECHECK_MS);
  showTab();
}

loadCharts().then(start);
