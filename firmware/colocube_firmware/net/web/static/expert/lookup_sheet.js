// The worksheet of `lookup`. With a secret code book, the expert copies the entry from paper.
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { HALVES, keyCap, secondText } from "./charts.js";
import { Sheet, cubeInput, field, input, notACube, tidy } from "./sheet.js";

const TENS = [50, 40, 30, 20, 10, 0];

export function lookupSheet(charts, level) {
  const cube = cubeInput("opponent", "B5");
  const half = el("select", { name: "half" }, el("option", { value: "" }, "–"), HALVES.map((value) => el("option", { value }, value.toUpperCase())));
  const digit = input("digit", { inputmode: "numeric" });

  function check() {
    if (charts.book) {
      const name = tidy(cube.value);
      if (!Object.hasOwn(charts.book.lookup, name)) return { problem: notACube(charts), control: cube };
      return report(charts.book.lookup[name], cubeChip(name));
    }
    if (!half.value) return { problem: _("Choose the button that is in the cube’s box."), control: half };
    if (!/^\d$/.test(tidy(digit.value))) return { problem: _("Write one digit, from 0 to 9."), control: digit };
    return report({ half: half.value, digit: Number(tidy(digit.value)) });
  }

  const report = (code, chip) => ({
    report: [
      el("p", { class: "code" }, chip, keyCap(code.half), el("b", {}, `${code.digit}`)),
      el(
        "p",
        {},
        _("Press {key} once, while the countdown ends in {digit}. Any of these will do:", {
          key: code.half.toUpperCase(),
          digit: code.digit,
        }),
      ),
      el(
        "p",
        { class: "moments" },
        TENS.map((tens) => el("b", {}, secondText(tens + code.digit))),
      ),
      el("button", { onclick: () => sheet.countOne() }, _("That was right: next cube")),
    ],
  });

  const sheet = new Sheet(level, {
    intro: charts.book
      ? _("This page can’t see the prop. Ask your partner.")
      : _("The code book is a secret. Copy the cube’s box from the printed one."),
    rows: el(
      "div",
      { class: "pair" },
      charts.book ? field(_("The cube on show"), cube) : [field(_("Button"), half), field(_("Digit"), digit)],
    ),
    check,
    notes: ({ streak }) => [el("b", {}, _("{count} of {wins} right in a row", { count: streak, wins: level.wins }))],
  });
  return sheet.element;
}
