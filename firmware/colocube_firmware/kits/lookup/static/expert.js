// Lookup's lesson and worksheet. With a secret code book, the expert copies the entry from paper.
import { cubeChip } from "../../common/cubes.js";
import { el } from "../../common/dom.js";
import { _, ngettext } from "../../common/gettext.js";
import { HALVES, keyCap, practiceClock, secondText } from "../../expert/questions.js";
import { findStep, inARow } from "../parts/book_steps.js";
import { spoken } from "../parts/seats.js";
import { Sheet, cubeInput, field, input, notACube, tidy, typedCube } from "../parts/sheet.js";

const PRACTICE_TENS = 40;
const TENS = [50, 40, 30, 20, 10, 0];

export const expert = (facts, module) => ({ ...lesson(facts, module), worksheet: worksheet(facts, module) });

const entryText = ({ half, digit }) => [keyCap(half), " ", el("b", {}, `${digit}`)];

function lesson(facts, { needed }) {
  const { cube, entries } = facts;
  const { half, digit } = entries[cube];
  const key = half.toUpperCase();
  const judgePress = (pressed, second) => {
    const right = pressed === half && second % 10 === digit;
    if (right) return [true, _("That is one right, and the prop would show the next cube.")];
    return [
      false,
      _("{pressed} at {second} would be a strike. Wait for a last digit of {digit}, and press {key}.", {
        pressed: pressed.toUpperCase(),
        second: secondText(second),
        digit,
        key,
      }),
    ];
  };
  const steps = [
    {
      title: _("Learn it in a minute"),
      text: _(
        "Your partner sees the cube and presses its two buttons. You hold the code book, which says which button to press for each cube, and when. This practice is not connected to the prop.",
      ),
    },
    findStep(
      facts,
      cube,
      entryText,
      _("Your partner calls out “{cube}”. Tap its box.", { cube: spoken(cube) }),
      _("Tell your partner: “{key}, when the countdown ends in {digit}”.", { key, digit }),
    ),
    {
      title: _("Try the press"),
      text: _("This is your partner’s job. Press {key} while the countdown’s last digit is {digit}.", { key, digit }),
      ask: practiceClock(PRACTICE_TENS + digit, judgePress),
    },
  ];
  const advice = ngettext(
    "{wins} right press solves it. Any other press is a strike. If you miss the digit, wait: it comes back in ten seconds.",
    "{wins} right presses in a row solve it. Any other press is a strike, and you count from zero. If you miss the digit, wait: it comes back in ten seconds.",
    needed,
    { wins: needed },
  );
  return { steps, advice };
}

function worksheet({ book }, module) {
  const cube = cubeInput("opponent", "B5");
  const half = el("select", { name: "half" }, el("option", { value: "" }, "–"), HALVES.map((value) => el("option", { value }, value.toUpperCase())));
  const digit = input("digit", { inputmode: "numeric" });

  function check() {
    if (book) {
      const name = typedCube(cube.value, module);
      if (!book.entries[name]) return { problem: notACube(), control: cube };
      return report(book.entries[name], cubeChip(name));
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

  const sheet = new Sheet(module, {
    title: _("Find the press"),
    intro: book
      ? _("This page can’t see the prop. Ask your partner.")
      : _("The code book is a secret. Copy the cube’s box from the printed one."),
    rows: el(
      "div",
      { class: "pair" },
      book ? field(_("The cube on show"), cube) : [field(_("Button"), half), field(_("Digit"), digit)],
    ),
    check,
    ...inARow(module),
  });
  return sheet.element;
}
