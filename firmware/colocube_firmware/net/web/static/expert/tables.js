// The engine's tables, drawn.
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { twoDigits } from "./working.js";

export const keyCap = (half) => el("span", { class: `key ${half}`, lang: "en" }, half.toUpperCase());
export const secondText = (second) => `:${twoDigits(second)}`;

const heads = (letters) => letters.map((letter) => el("th", { scope: "col" }, cubeChip(letter)));

export function colourTable({ tables, words }) {
  return el(
    "table",
    {},
    el("caption", {}, words.colourTable),
    el("tr", {}, heads(Object.keys(tables.colors))),
    el("tr", { class: "large" }, Object.values(tables.colors).map((value) => el("td", {}, `${value}`))),
  );
}

export function pileTable({ tables, words, terms }) {
  const row = (letter) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, letter ? [cubeChip(letter), ` ${terms.colors[letter]}`] : words.empty),
      el("td", {}, tables.piles[letter].favoured.join("\u2002") || words.none),
    );
  return el("table", { class: "piles" }, el("caption", {}, words.pileTable), Object.keys(tables.piles).map(row));
}

// `cell` turns a second into what its cell holds.
export function secondsTable({ tables, words }, cell = secondText) {
  const letters = Object.keys(tables.colors);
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
    el("caption", {}, words.secondsTable),
    el("tr", {}, el("th", { scope: "col" }, words.gap), heads(letters)),
    tables.seconds.map(row),
  );
}
