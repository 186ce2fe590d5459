// One round, a question at a time. Every right answer comes from the engine, in charts.lesson.
import { COLORS, cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { colourChart, keyCap, secondText, secondsChart } from "./charts.js";
import { words } from "./words.js";
import { reason, signed, terms } from "./working.js";

const HALVES = ["front", "back"];
const WINNERS = ["player", "tie", "opponent"];
const CLOCK_LEAD = 5;
const CLOCK_OVERRUN = 2;

export function tutorial(charts) {
  const steps = lessonSteps(charts);
  const root = el("section", { class: "card stack tutorial" });

  function show(index, focus = true) {
    const step = steps[index];
    const heading = el("h2", { tabindex: -1 }, step.title);
    const feedback = el("p", { class: "feedback", role: "status" });
    const next = el("button", { class: "primary", hidden: Boolean(step.ask), onclick: () => show(index + 1) }, words.next);
    const last = index === steps.length - 1;

    function answer(right, text) {
      feedback.className = `feedback ${right ? "right" : "wrong"}`;
      feedback.textContent = `${right ? "✓" : "✗"} ${text}`;
      if (right) {
        for (const button of question.querySelectorAll("button")) button.disabled = true;
        next.hidden = false;
        next.focus();
      }
      feedback.scrollIntoView({ block: "nearest" });
    }

    const question = el("div", { class: "stack" }, step.ask?.(answer));
    root.replaceChildren(
      el("progress", { max: steps.length - 1, value: index, "aria-label": words.progress }),
      heading,
      el("div", { class: "stack" }, step.scene, el("p", {}, step.text), step.aid),
      question,
      feedback,
      el(
        "div",
        { class: "row" },
        index > 0 && el("button", { onclick: () => show(last ? 0 : index - 1) }, last ? words.again : words.previous),
        last ? el("a", { class: "button primary", href: "#worksheet" }, words.toWorksheet) : next,
      ),
    );
    if (focus) heading.focus();
  }

  show(0, false);
  return root;
}

function lessonSteps(charts) {
  const { round, upset, half, second, gap } = charts.lesson;
  const { player, opponent } = round;
  const say = words.lesson;
  const pileLetter = Object.keys(COLORS).find((letter) => COLORS[letter] === upset.verdict.discard);
  const numbers = Array.from({ length: 10 }, (_, index) => index + 1);
  const spoken = (cube) => words.spoken(terms.colors[cube[0]], cube.slice(1));
  const seat = (side, name, note) => el("div", { class: "seat" }, el("span", { class: "muted" }, name), cubeChip(side.cube), note);
  const parts = (side) => words.parts(side.second.mine, side.first.mine);
  const both = (note) => el("div", { class: "row" }, seat(player, words.ourCube, note(player)), seat(opponent, words.theirCube, note(opponent)));
  const worth = (side) => el("b", {}, words.worth(side.value));

  const choose = (options, label, right, praise, hint) => (answer) =>
    el(
      "div",
      { class: options === numbers ? "choices pad" : "choices" },
      options.map((option) =>
        el("button", { onclick: (event) => {
          event.currentTarget.classList.add(option === right ? "right" : "wrong");
          answer(option === right, option === right ? praise : hint);
        } }, label(option)),
      ),
    );
  const number = (right, praise, hint) => choose(numbers, String, right, praise, hint);
  const factor = (it, size) => {
    const sum = `${it.theirs} − ${it.mine} = ${signed(it.difference)}`;
    const wraps = it.wrapped !== it.difference;
    return number(it.wrapped, wraps ? `${sum} → ${it.wrapped}` : sum, wraps ? say.addHint(sum, size) : say.plainHint(it.theirs, it.mine));
  };
  const sums = (side, text) => [
    { title: text.title, scene: both(parts), text: text.first, ask: factor(side.first, 8) },
    { title: text.title, scene: both(parts), text: text.second, ask: factor(side.second, 10) },
    {
      title: text.title,
      scene: both(parts),
      text: say.multiply(side.first.wrapped, side.second.wrapped),
      ask: number(side.value, `${side.product} → ${side.value}`, say.productHint(side.product)),
    },
  ];
  const winner = (it, hint) => choose(WINNERS, (who) => words.winners[who], it.verdict.winner, reason(it), hint);

  return [
    { ...say.welcome },
    {
      title: say.colour.title,
      scene: el("div", { class: "row" }, seat(opponent, words.theirCube)),
      text: say.colour.text(spoken(opponent.cube), terms.colors[opponent.cube[0]]),
      aid: colourChart(charts),
      ask: number(opponent.second.mine, parts(opponent), say.colour.hint(opponent.cube[0])),
    },
    ...sums(player, { ...say.ours, first: say.ours.first(spoken(player.cube)) }),
    ...sums(opponent, say.theirs),
    { ...say.winner, scene: both(worth), ask: winner(round, say.winner.hint) },
    { ...say.button, scene: both(parts), ask: choose(HALVES, keyCap, half, say.button.right(gap), say.button.hint) },
    {
      title: say.second.title,
      text: say.second.text(gap, player.cube[0]),
      ask: (answer) =>
        secondsChart(charts, (each) =>
          el("button", { onclick: () => answer(each === second, each === second ? say.second.right(half.toUpperCase(), secondText(second)) : say.second.hint(gap, player.cube[0])) }, secondText(each)),
        ),
    },
    { title: say.press.title, text: say.press.text(half.toUpperCase(), secondText(second)), ask: (answer) => practiceClock(charts, answer) },
    { ...say.judge, scene: both(worth), ask: choose(HALVES, keyCap, round.halves[0], say.judge.right, say.judge.hint) },
    {
      title: say.pile.title,
      scene: both(worth),
      text: say.pile.text(terms.colors[pileLetter], upset.verdict.favoured.join(", ")),
      ask: winner(upset, say.pile.hint),
    },
    { title: say.done.title, text: say.done.text(charts.forbidden_streak) },
  ];
}

// A countdown that keeps coming back to just before the second that matters.
function practiceClock(charts, answer) {
  const { second, named, round } = charts.lesson;
  const digits = el("b");
  let shown;
  const turn = () => {
    shown = shown > second - CLOCK_OVERRUN ? shown - 1 : second + CLOCK_LEAD;
    digits.textContent = secondText(shown);
  };
  const timer = setInterval(() => (digits.isConnected ? turn() : clearInterval(timer)), 1000);
  turn();

  function press(half) {
    const cube = named[half][shown];
    const right = cube === round.player.cube;
    if (right) clearInterval(timer);
    answer(right, words.lesson.press[right ? "right" : "wrong"](half.toUpperCase(), secondText(shown), cube));
  }

  return [
    el("p", { class: "clock", role: "timer" }, "04", digits),
    el("div", { class: "choices" }, HALVES.map((half) => el("button", { onclick: () => press(half) }, keyCap(half)))),
  ];
}
