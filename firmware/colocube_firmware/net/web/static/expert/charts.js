// The charts that an expert looks things up in.
import { two } from "../common/clock.js";
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { colourName } from "./working.js";

export const HALVES = ["front", "back"];
export const keyCap = (half) => el("span", { class: `key ${half}`, lang: "en" }, half.toUpperCase());
export const winnerName = (winner) => ({ player: _("We win"), tie: _("A tie"), opponent: _("They win") })[winner];
export const secondText = (second) => `:${two(second)}`;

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

export function pileChart(charts) {
  const row = (letter) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, letter ? [cubeChip(letter), ` ${colourName(letter)}`] : _("empty")),
      el("td", {}, charts.piles[letter].favoured.join("\u2002") || _("none")),
    );
  return el("table", { class: "piles" }, el("caption", {}, _("Favoured values, by the top of the pile")), Object.keys(charts.piles).map(row));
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

export const entryText = (entry) => (entry.half ? [keyCap(entry.half), " ", el("b", {}, `${entry.digit}`)] : cubeChip(entry));

// Some of a code book, laid out as on paper. `cell` turns a cube and its entry into what its box holds.
export function bookChart(entries, caption, cell) {
  const cubes = Object.keys(entries);
  const letters = [...new Set(cubes.map((cube) => cube[0]))];
  const numbers = [...new Set(cubes.map((cube) => cube.slice(1)))];
  const row = (letter) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, cubeChip(letter), el("small", {}, colourName(letter))),
      numbers.map((number) => el("td", {}, cell(letter + number, entries[letter + number]))),
    );
  const heading = el("tr", {}, el("td"), numbers.map((number) => el("th", { scope: "col" }, number)));
  return el("table", { class: "book" }, el("caption", {}, caption), heading, letters.map(row));
}
