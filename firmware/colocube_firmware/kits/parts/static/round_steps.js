// The steps that teach a round of Colocuber. Each takes the words in which its modules differ.
import { colourName } from "../../common/cubes.js";
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { HALVES, choose, keyCap, number, option, practiceClock, secondText } from "../../expert/questions.js";
import { colourChart, secondsChart, winnerName } from "./charts.js";
import { seat, spoken } from "./seats.js";
import { reason, signed } from "./working.js";

const WINNERS = ["player", "tie", "opponent"];

export function roundSteps(facts) {
  const { round, half, second, gap, named } = facts;
  const { player, opponent } = round;
  const key = half.toUpperCase();
  const parts = (side) => _("colour {colour}, number {number}", { colour: side.second.mine, number: side.first.mine });
  const worth = (side) => el("b", {}, _("value {value}", { value: side.value }));
  const both = (note) =>
    el("div", { class: "row" }, seat(player.cube, _("Our cube"), note(player)), seat(opponent.cube, _("Their cube"), note(opponent)));
  const factor = (it, size) => {
    const sum = `${it.theirs} − ${it.mine} = ${signed(it.difference)}`;
    const wraps = it.wrapped !== it.difference;
    return wraps
      ? number(it.wrapped, `${sum} → ${it.wrapped}`, _("{sum}. Add {size} until it is above 0.", { sum, size }))
      : number(it.wrapped, sum, _("It is {left} − {right}, with nothing to add.", { left: it.theirs, right: it.mine }));
  };
  const sums = (side, text) => [
    { title: text.title, scene: both(parts), text: text.first, ask: factor(side.first, 8) },
    { title: text.title, scene: both(parts), text: text.second, ask: factor(side.second, 10) },
    {
      title: text.title,
      scene: both(parts),
      text: _("P is {a} and Q is {b}. Multiply them and keep the last digit; 0 counts as 10. What is the value?", {
        a: side.first.wrapped,
        b: side.second.wrapped,
      }),
      ask: number(
        side.value,
        `${side.product} → ${side.value}`,
        _("The product is {product}. Keep its last digit; 0 counts as 10.", { product: side.product }),
      ),
    },
  ];
  const judgePress = (wrong) => (pressed, shown) => {
    const cube = named[pressed][shown];
    const [key, second] = [pressed.toUpperCase(), secondText(shown)];
    if (cube !== player.cube) return [false, wrong(key, second, cube)];
    return [true, _("{key} at {second} names {cube}, and the prop shows it.", { key, second, cube })];
  };
  const gapFound =
    half === "back"
      ? _("Ours is higher by {gap}. That difference is the gap.", { gap })
      : _("Ours is lower by {gap}. That difference is the gap.", { gap });
  const secondBox = (answer) => (each) => {
    const text =
      each === second
        ? _("Tell your partner: “{key} at {second}”.", { key, second: secondText(second) })
        : _("Take row {gap} and column {letter}.", { gap, letter: player.cube[0] });
    return option(answer, each === second, text, secondText(each));
  };

  return {
    colour: (text) => ({
      title: _("The opponent plays"),
      scene: el("div", { class: "row" }, seat(opponent.cube, _("Their cube"))),
      text: text(spoken(opponent.cube), colourName(opponent.cube[0])),
      aid: colourChart(facts),
      ask: number(opponent.second.mine, parts(opponent), _("Look under {letter} in the table.", { letter: opponent.cube[0] })),
    }),
    sums: (first) => [
      ...sums(player, {
        title: _("Our value"),
        first: first(spoken(player.cube)),
        second: _("Q is their number minus our colour. While that is 0 or less, add 10. What is Q?"),
      }),
      ...sums(opponent, {
        title: _("Their value"),
        first: _("Now the same from their side. P is our colour minus their number. While that is 0 or less, add 8. What is P?"),
        second: _("Q is our number minus their colour. While that is 0 or less, add 10. What is Q?"),
      }),
    ],
    winner: (text, it = round, hint = _("Compare the values, not the numbers on the cubes.")) => ({
      title: _("Who would win?"),
      scene: both(worth),
      text,
      ask: choose(WINNERS, winnerName, it.verdict.winner, reason(it), hint),
    }),
    naming: (wrong) => [
      {
        title: _("Which button?"),
        text: _("So that is the cube to play. BACK names a number higher than theirs, and FRONT a lower one. Which do we need?"),
        scene: both(() => null),
        ask: choose(HALVES, keyCap, half, gapFound, _("Is our number higher or lower than theirs?")),
      },
      {
        title: _("Which second?"),
        text: _("The moment of the press says the rest. Our gap is {gap} and our colour is {letter}. Tap that second.", {
          gap,
          letter: player.cube[0],
        }),
        ask: (answer) => secondsChart(facts, secondBox(answer)),
      },
      {
        title: _("Try the press"),
        text: _("This is your partner’s job. Press {key} while the countdown ends in {second}.", { key, second: secondText(second) }),
        ask: practiceClock(second, judgePress(wrong)),
      },
    ],
    judge: ({ text, right, hint }) => ({
      title: _("Judge the round"),
      scene: both(worth),
      text,
      ask: choose(HALVES, keyCap, round.halves[0], right, hint),
    }),
  };
}
