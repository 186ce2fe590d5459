// A module's lesson, tables and worksheet, from its kit's data and, if it has one, its script.
import { COLORS, colourName, cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { strikeRules } from "../common/levels.js";
import { LedCube, propFrame } from "../common/prop.js";
import { option } from "./questions.js";

function picture(mirror) {
  const stage = el("div", { class: "prop-stage" });
  new LedCube(stage).show(mirror);
  return propFrame(stage);
}

function key(colour) {
  const letter = Object.keys(COLORS).find((each) => COLORS[each] === colour);
  return [el("span", { style: "white-space: nowrap" }, cubeChip(letter), " ", colourName(letter)), " "];
}

function table({ caption, rows, legend }) {
  const cell = (value, row, column) =>
    row && column ? el("td", {}, value) : el("th", { scope: row ? "row" : "col" }, value);
  const lines = rows.map((cells, row) => el("tr", {}, cells.map((value, column) => cell(value, row, column))));
  return el("div", {}, el("table", { class: "ruled" }, el("caption", {}, caption), lines), legend.length > 0 && el("p", {}, legend.map(key)));
}

const question = (choices) => (answer) =>
  el("div", { class: "choices" }, choices.map(({ label, right, feedback }) => option(answer, right, feedback, label)));

const step = (told) => ({
  title: told.title,
  text: told.text,
  scene: told.picture && picture(told.picture),
  aid: told.table && table(told.table),
  ask: told.choices.length ? question(told.choices) : null,
});

// A script's `expert(facts, module)` may give its own `steps`, `advice`, `tables` and `worksheet`.
export async function lessonOf({ steps, advice, tables, script }, module, level) {
  const own = script && (await import(`../kits/${script.path}`)).expert(script.facts, { ...module, level: level.name });
  const lesson = { steps: steps.map(step), advice, tables: tables.map(table), ...own };
  const last = { title: _("You’re ready"), text: lesson.advice, aid: strikeRules(level).map((line) => el("p", {}, line)) };
  return { ...lesson, steps: [...lesson.steps, last] };
}
