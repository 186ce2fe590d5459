// Ways for a lesson's step to ask. Each takes `answer(right, text)` from tutorial.js, and gives elements.
import { two } from "../common/clock.js";
import { el } from "../common/dom.js";

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const CLOCK_LEAD = 5;
const CLOCK_OVERRUN = 2;

export const HALVES = ["front", "back"];
export const keyCap = (half) => el("span", { class: `key ${half}`, lang: "en" }, half.toUpperCase());
export const secondText = (second) => `:${two(second)}`;

export function option(answer, right, text, label) {
  const choose = (event) => {
    event.currentTarget.classList.add(right ? "right" : "wrong");
    answer(right, text);
  };
  return el("button", { onclick: choose }, label);
}

export const choose = (options, label, right, praise, hint) => (answer) =>
  el(
    "div",
    { class: options === NUMBERS ? "choices pad" : "choices" },
    options.map((each) => option(answer, each === right, each === right ? praise : hint, label(each))),
  );
export const number = (right, praise, hint) => choose(NUMBERS, String, right, praise, hint);

// A countdown that keeps coming back to just before the second that matters. `judge` gives [right, text].
export const practiceClock = (second, judge) => (answer) => {
  const clock = el("p", { class: "clock", role: "timer" });
  let ahead = CLOCK_LEAD;
  const shown = () => (second + ahead + 60) % 60;
  const draw = () => clock.replaceChildren(`0${4 + Math.floor((second + ahead) / 60)}`, el("b", {}, secondText(shown())));
  const timer = setInterval(() => {
    if (!clock.isConnected) return clearInterval(timer);
    ahead = ahead > -CLOCK_OVERRUN ? ahead - 1 : CLOCK_LEAD;
    draw();
  }, 1000);
  draw();

  function press(half) {
    const [right, text] = judge(half, shown());
    if (right) clearInterval(timer);
    answer(right, text);
  }

  return [clock, el("div", { class: "choices" }, HALVES.map((half) => el("button", { onclick: () => press(half) }, keyCap(half))))];
};
