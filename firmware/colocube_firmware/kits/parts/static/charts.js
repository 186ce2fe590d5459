// The charts that an expert looks a round up in.
import { cubeChip } from "../../common/cubes.js";
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { secondText } from "../../expert/questions.js";

export const winnerName = (winner) => ({ player: _("We win"), tie: _("A tie"), opponent: _("They win") })[winner];

const heads = (letters) => letters.map((letter) => el("th", { scope: "col" }, cubeChip(letter)));

export function colourChart(charts) {
  return el(
    "table",
    {},
    el("caption", {}, _("What each colour counts as")),
    el("tr", {}, heads(Object.keys(charts.colors))),
    el("tr", { class: "large" }, Object.values(charts.colors).map((value) => el("td", {}, `${value}`))),
  );
}

// `cell` turns a second into what its cell holds.
export function secondsChart(charts, cell = secondText) {
  const letters = Object.keys(charts.colors);
  const row = (seconds, gap) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, `${gap}`),
      letters.map((letter) => el("td", {}, letter in seconds ? cell(seconds[letter]) : "–")),
    );
  return el(
    "table",
    { class: "seconds" },
    el("caption", {}, _("Seconds, by the gap and our colour")),
    el("tr", {}, el("th", { scope: "col" }, _("Gap")), heads(letters)),
    charts.seconds.map(row),
  );
}
