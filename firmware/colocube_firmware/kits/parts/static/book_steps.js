// What the lessons and the worksheets of the modules with a code book share.
import { colourName, cubeChip } from "../../common/cubes.js";
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { option } from "../../expert/questions.js";
import { seat } from "./seats.js";

// Some of a code book, laid out as on paper. `cell` turns a cube and its entry into what its box holds.
function bookChart(entries, caption, cell) {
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

// `label` turns an entry into what its box shows.
export function findStep({ book, entries }, cube, label, text, praise) {
  const hint = _("Find the box for {colour} and {number}.", { colour: colourName(cube[0]), number: cube.slice(1) });
  const box = (answer) => (each, entry) => option(answer, each === cube, each === cube ? praise : hint, label(entry));
  const caption = book
    ? _("Part of this prop’s code book, {mark}", { mark: book.mark })
    : _("A made-up code book, for practice. The real one differs.");
  return {
    title: _("Look it up"),
    scene: el("div", { class: "row" }, seat(cube, _("The cube on show"))),
    text,
    ask: (answer) => bookChart(entries, caption, box(answer)),
  };
}

// The notes of a worksheet whose right answers must come in a row.
export const inARow = ({ needed }) => ({
  notes: ({ streak }) => [el("b", {}, _("{count} of {wins} right in a row", { count: streak, wins: needed }))],
  restart: [_("After a strike, the prop counts from zero. Do so here too."), _("Count from zero")],
});
