// The worksheet of `lookup`. With a secret code book, the expert copies the entry from paper.
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { HALVES, keyCap, secondText } from "./charts.js";
import { Sheet, cubeInput, field, input, tidy } from "./sheet.js";
import { words } from "./words.js";

const TENS = [50, 40, 30, 20, 10, 0];

export function lookupSheet(charts, level) {
  const say = words.sheet;
  const cube = cubeInput("opponent", "B5");
  const half = el("select", { name: "half" }, el("option", { value: "" }, "–"), HALVES.map((value) => el("option", { value }, value.toUpperCase())));
  const digit = input("digit", { inputmode: "numeric" });

  function check() {
    if (charts.book) {
      const name = tidy(cube.value);
      if (!Object.hasOwn(charts.book.lookup, name)) return { problem: say.notACube(Object.keys(charts.colors).join(" ")), control: cube };
      return report(charts.book.lookup[name], cubeChip(name));
    }
    if (!half.value) return { problem: say.noButton, control: half };
    if (!/^\d$/.test(tidy(digit.value))) return { problem: say.notADigit, control: digit };
    return report({ half: half.value, digit: Number(tidy(digit.value)) });
  }

  const report = (code, chip) => ({
    report: [
      el("p", { class: "code" }, chip, keyCap(code.half), el("b", {}, `${code.digit}`)),
      el("p", {}, say.pressAt(code.half.toUpperCase(), code.digit)),
      el("p", { class: "moments" }, TENS.map((tens) => el("b", {}, secondText(tens + code.digit)))),
      el("button", { onclick: () => sheet.countOne() }, say.wasRight),
    ],
  });

  const sheet = new Sheet(level, {
    intro: charts.book ? say.intro : say.copyEntry,
    rows: el("div", { class: "pair" }, charts.book ? field(words.onShow, cube) : [field(say.button, half), field(say.digit, digit)]),
    check,
    notes: ({ streak }) => [el("b", {}, say.inARow(streak, level.wins))],
  });
  return sheet.element;
}
