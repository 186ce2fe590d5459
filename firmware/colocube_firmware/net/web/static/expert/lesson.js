// A module's lesson, tables and worksheet, from its kit's data and, if it has one, its script.
import { el } from "../common/dom.js";
import { _, inLanguage } from "../common/gettext.js";
import { strikeRules } from "../common/levels.js";
import { LedCube, propFrame } from "../common/prop.js";
import { option } from "./questions.js";

function picture(mirror) {
  const stage = el("div", { class: "prop-stage" });
  new LedCube(stage).show(mirror);
  return propFrame(stage);
}

function table({ caption, rows }) {
  const cell = (value, row, column) =>
    row && column ? el("td", {}, inLanguage(value)) : el("th", { scope: row ? "row" : "col" }, inLanguage(value));
  const lines = rows.map((cells, row) => el("tr", {}, cells.map((value, column) => cell(value, row, column))));
  return el("table", { class: "ruled" }, el("caption", {}, inLanguage(caption)), lines);
}

const question = (choices) => (answer) =>
  el("div", { class: "choices" }, choices.map(({ label, right, feedback }) => option(answer, right, inLanguage(feedback), inLanguage(label))));

const step = (told) => ({
  title: inLanguage(told.title),
  text: inLanguage(told.text),
  scene: told.picture && picture(told.picture),
  aid: told.table && table(told.table),
  ask: told.choices.length ? question(told.choices) : null,
});

// A script's `expert(facts, module)` may give its own `steps`, `advice`, `tables` and `worksheet`.
export async function lessonOf({ steps, advice, tables, script }, module, level) {
  const own = script && (await import(`../kits/${script.path}`)).expert(script.facts, { ...module, level: level.name });
  const lesson = { steps: steps.map(step), advice: inLanguage(advice), tables: tables.map(table), ...own };
  const last = { title: _("You’re ready"), text: lesson.advice, aid: strikeRules(level).map((line) => el("p", {}, line)) };
  return { ...lesson, steps: [...lesson.steps, last] };
}
