// The steps of each puzzle's lesson. Every right answer comes from the engine, in charts.lessons.
import { COLORS, cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { strikeRules } from "../common/levels.js";
import { HALVES, bookChart, colourChart, entryText, keyCap, secondText, secondsChart } from "./charts.js";
import { words } from "./words.js";
import { reason, signed, terms } from "./working.js";

const WINNERS = ["player", "tie", "opponent"];
const NUMBERS = Array.from({ length: 10 }, (_, index) => index + 1);
const CLOCK_LEAD = 5;
const CLOCK_OVERRUN = 2;
const LOOKUP_TENS = 40;

export function lessonSteps(charts, level) {
  const lesson = { colocuber: cardLesson, lookup: lookupLesson, signal: signalLesson }[level.puzzle];
  const [steps, advice] = lesson(charts, charts.lessons[level.puzzle], level);
  const aid = strikeRules(level).map((line) => el("p", {}, line));
  return [...steps, { title: words.lesson.done.title, text: advice, aid }];
}

function cardLesson(charts, lesson, level) {
  const say = words.lesson;
  const { upset } = lesson;
  const round = roundSteps(charts, lesson);
  const pileLetter = Object.keys(COLORS).find((letter) => COLORS[letter] === upset.verdict.discard);
  const steps = [
    say.welcome,
    round.colour(say.colour.text),
    ...round.sums(say.ours.first),
    round.winner(say.winner.text),
    ...round.naming(say.press.wrong),
    round.judge(say.judge),
    { ...round.winner(say.pile.text(terms.colors[pileLetter], upset.verdict.favoured.join(", ")), upset, say.pile.hint), title: say.pile.title },
  ];
  return [steps, say.done.text(level.streak_rule && level.wins)];
}

function signalLesson(charts, lesson, level) {
  const say = words.lesson.signal;
  const round = roundSteps(charts, lesson);
  const { player, opponent } = lesson.round;
  const steps = [
    say.welcome,
    findStep(charts, lesson.entries, opponent.cube, say.find, say.found(spoken(player.cube))),
    ...round.naming(say.wrongPress),
    round.colour(say.colour),
    ...round.sums(say.ourValue),
    round.winner(say.winner),
    round.judge({ ...words.lesson.judge, ...say.judge }),
  ];
  return [steps, say.done(level.wins)];
}

function lookupLesson(charts, { cube, entries }, level) {
  const say = words.lesson.lookup;
  const { half, digit } = entries[cube];
  const key = half.toUpperCase();
  const judgePress = (pressed, second) => {
    const right = pressed === half && second % 10 === digit;
    return [right, right ? say.right : say.wrong(pressed.toUpperCase(), secondText(second), key, digit)];
  };
  const steps = [
    say.welcome,
    findStep(charts, entries, cube, say.find, say.found(key, digit)),
    { title: words.lesson.press.title, text: say.press(key, digit), ask: practiceClock(LOOKUP_TENS + digit, judgePress) },
  ];
  return [steps, say.done(level.wins)];
}

const spoken = (cube) => words.spoken(terms.colors[cube[0]], cube.slice(1));
const seat = (cube, name, note) => el("div", { class: "seat" }, el("span", { class: "muted" }, name), cubeChip(cube), note);

function findStep(charts, entries, cube, text, praise) {
  const say = words.lesson.find;
  const hint = say.hint(terms.colors[cube[0]], cube.slice(1));
  const box = (answer) => (each, entry) => option(answer, each === cube, each === cube ? praise : hint, entryText(entry));
  return {
    title: say.title,
    scene: el("div", { class: "row" }, seat(cube, words.onShow)),
    text: text(spoken(cube)),
    ask: (answer) => bookChart(entries, charts.book ? say.real(charts.book.mark) : say.madeUp, box(answer)),
  };
}

function option(answer, right, text, label) {
  const choose = (event) => {
    event.currentTarget.classList.add(right ? "right" : "wrong");
    answer(right, text);
  };
  return el("button", { onclick: choose }, label);
}

const choose = (options, label, right, praise, hint) => (answer) =>
  el(
    "div",
    { class: options === NUMBERS ? "choices pad" : "choices" },
    options.map((each) => option(answer, each === right, each === right ? praise : hint, label(each))),
  );
const number = (right, praise, hint) => choose(NUMBERS, String, right, praise, hint);

// The steps that the card game and `signal` share. Each takes the words in which they differ.
function roundSteps(charts, { round, half, second, gap, named }) {
  const { player, opponent } = round;
  const say = words.lesson;
  const key = half.toUpperCase();
  const parts = (side) => words.parts(side.second.mine, side.first.mine);
  const worth = (side) => el("b", {}, words.worth(side.value));
  const both = (note) =>
    el("div", { class: "row" }, seat(player.cube, words.ourCube, note(player)), seat(opponent.cube, words.theirCube, note(opponent)));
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
  const judgePress = (wrong) => (pressed, shown) => {
    const cube = named[pressed][shown];
    const right = cube === player.cube;
    return [right, (right ? say.press.right : wrong)(pressed.toUpperCase(), secondText(shown), cube)];
  };
  const secondBox = (answer) => (each) => {
    const text = each === second ? say.second.right(key, secondText(second)) : say.second.hint(gap, player.cube[0]);
    return option(answer, each === second, text, secondText(each));
  };

  return {
    colour: (text) => ({
      title: say.colour.title,
      scene: el("div", { class: "row" }, seat(opponent.cube, words.theirCube)),
      text: text(spoken(opponent.cube), terms.colors[opponent.cube[0]]),
      aid: colourChart(charts),
      ask: number(opponent.second.mine, parts(opponent), say.colour.hint(opponent.cube[0])),
    }),
    sums: (first) => [...sums(player, { ...say.ours, first: first(spoken(player.cube)) }), ...sums(opponent, say.theirs)],
    winner: (text, it = round, hint = say.winner.hint) => ({
      title: say.winner.title,
      scene: both(worth),
      text,
      ask: choose(WINNERS, (who) => words.winners[who], it.verdict.winner, reason(it), hint),
    }),
    naming: (wrong) => [
      { ...say.button, scene: both(() => null), ask: choose(HALVES, keyCap, half, say.button.right[half](gap), say.button.hint) },
      { title: say.second.title, text: say.second.text(gap, player.cube[0]), ask: (answer) => secondsChart(charts, secondBox(answer)) },
      { title: say.press.title, text: say.press.text(key, secondText(second)), ask: practiceClock(second, judgePress(wrong)) },
    ],
    judge: (text) => ({ ...text, scene: both(worth), ask: choose(HALVES, keyCap, round.halves[0], text.right, text.hint) }),
  };
}

// A countdown that keeps coming back to just before the second that matters. `judge` gives [right, text].
const practiceClock = (second, judge) => (answer) => {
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
