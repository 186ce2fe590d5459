// The steps of each puzzle's lesson. Every right answer comes from the engine, in charts.lessons.
import { COLORS, cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _, ngettext } from "../common/gettext.js";
import { strikeRules } from "../common/levels.js";
import { HALVES, bookChart, colourChart, entryText, keyCap, secondText, secondsChart, winnerName } from "./charts.js";
import { colourName, reason, signed } from "./working.js";

const WINNERS = ["player", "tie", "opponent"];
const NUMBERS = Array.from({ length: 10 }, (unused, index) => index + 1);
const CLOCK_LEAD = 5;
const CLOCK_OVERRUN = 2;
const LOOKUP_TENS = 40;

export function lessonSteps(charts, level) {
  const lesson = { colocuber: cardLesson, lookup: lookupLesson, signal: signalLesson }[level.puzzle];
  const [steps, advice] = lesson(charts, charts.lessons[level.puzzle], level);
  const aid = strikeRules(level).map((line) => el("p", {}, line));
  return [...steps, { title: _("You’re ready"), text: advice, aid }];
}

function cardLesson(charts, lesson, level) {
  const { upset } = lesson;
  const round = roundSteps(charts, lesson);
  const pileLetter = Object.keys(COLORS).find((letter) => COLORS[letter] === upset.verdict.discard);
  const pileText = _(
    "From then on, the colour on top of the pile favours some values, and a favoured value beats any that isn’t. A {colour} pile favours {values}. Who would win on it?",
    { colour: colourName(pileLetter), values: upset.verdict.favoured.join(", ") },
  );
  const steps = [
    {
      title: _("Learn one round"),
      text: _(
        "You referee a card game played with cubes, and you rig it for our player. Your partner sees the prop and presses its buttons; you do the sums. A round takes two presses: the first picks our cube, and the second says who won. This practice round is not connected to the prop.",
      ),
    },
    round.colour((cube, colour) =>
      _("Your partner calls out “{cube}”. In the sums, every colour counts as a number. What does {colour} count as?", { cube, colour }),
    ),
    ...round.sums((cube) =>
      _("Let’s see whether {cube} would beat it. P is their colour minus our number. While that is 0 or less, add 8. What is P?", { cube }),
    ),
    round.winner(_("In a game’s first round the higher value wins, and equal values tie.")),
    ...round.naming((key, second, cube) =>
      cube
        ? _("{key} at {second} names {cube}. In a real run you must judge whichever cube shows. Try again.", { key, second, cube })
        : _("{key} at {second} names no cube. In a real run you must judge whichever cube shows. Try again.", { key, second }),
    ),
    round.judge({
      text: _("The second press says who won, at any second: BACK if we did, FRONT if they did, either for a tie."),
      right: _("One win for us. The winner’s cube goes on top of the discard pile."),
      hint: _("That would be a strike, and the game would start again. We won this round."),
    }),
    { ...round.winner(pileText, upset, _("Only one of the two values is favoured.")), title: _("The pile’s twist") },
  ];
  const advice = level.streak_rule
    ? _(
        "Never judge wrongly, and never name a cube that either side has played in this game: each is a strike. In the full game {wins} wins in a row are a strike too, so lose or tie one round. The worksheet checks your sums as you play.",
        { wins: level.wins },
      )
    : _(
        "Never judge wrongly, and never name a cube that either side has played in this game: each is a strike. The worksheet checks your sums as you play.",
      );
  return [steps, advice];
}

function signalLesson(charts, lesson, level) {
  const round = roundSteps(charts, lesson);
  const { player, opponent } = lesson.round;
  const steps = [
    {
      title: _("Learn one round"),
      text: _(
        "The prop plays their cube, and the code book says which cube is ours. Your partner’s first press names our cube, and the second says which one won. You do the looking up and the sums. This practice round is not connected to the prop.",
      ),
    },
    findStep(
      charts,
      lesson.entries,
      opponent.cube,
      _("Your partner calls out “{cube}”. Tap its box, which holds our cube.", { cube: spoken(opponent.cube) }),
      _("Our cube is {cube}.", { cube: spoken(player.cube) }),
    ),
    ...round.naming((key, second, cube) =>
      cube
        ? _("{key} at {second} names {cube}, which would be a strike. Try again.", { key, second, cube })
        : _("{key} at {second} names no cube, and costs nothing. Try again.", { key, second }),
    ),
    round.colour((cube, colour) =>
      _("Now to find who won. In the sums, every colour counts as a number. Their cube is {cube}: what does {colour} count as?", {
        cube,
        colour,
      }),
    ),
    ...round.sums((cube) =>
      _("Our cube is {cube}. P is their colour minus our number. While that is 0 or less, add 8. What is P?", { cube }),
    ),
    round.winner(_("The higher value wins. A code book has no ties.")),
    round.judge({
      text: _("The second press says who won, at any second: BACK if we did, FRONT if they did."),
      right: _("That is one right round. It doesn’t matter who wins, only that you say it truly."),
      hint: _("That would be a strike. The higher value won."),
    }),
  ];
  const advice = ngettext(
    "{wins} right round solves it. Naming another cube than the book’s is a strike, and so is naming the wrong winner. The worksheet checks your sums as you play.",
    "{wins} right rounds in a row solve it. Naming another cube than the book’s is a strike, and so is naming the wrong winner; then you count from zero. The worksheet checks your sums as you play.",
    level.wins,
    { wins: level.wins },
  );
  return [steps, advice];
}

function lookupLesson(charts, { cube, entries }, level) {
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
      charts,
      entries,
      cube,
      _("Your partner calls out “{cube}”. Tap its box.", { cube: spoken(cube) }),
      _("Tell your partner: “{key}, when the countdown ends in {digit}”.", { key, digit }),
    ),
    {
      title: _("Try the press"),
      text: _("This is your partner’s job. Press {key} while the countdown’s last digit is {digit}.", { key, digit }),
      ask: practiceClock(LOOKUP_TENS + digit, judgePress),
    },
  ];
  const advice = ngettext(
    "{wins} right press solves it. Any other press is a strike. If you miss the digit, wait: it comes back in ten seconds.",
    "{wins} right presses in a row solve it. Any other press is a strike, and you count from zero. If you miss the digit, wait: it comes back in ten seconds.",
    level.wins,
    { wins: level.wins },
  );
  return [steps, advice];
}

const spoken = (cube) => _("{colour} {number}", { colour: colourName(cube[0]), number: cube.slice(1) });
const seat = (cube, name, note) => el("div", { class: "seat" }, el("span", { class: "muted" }, name), cubeChip(cube), note);

function findStep(charts, entries, cube, text, praise) {
  const hint = _("Find the box for {colour} and {number}.", { colour: colourName(cube[0]), number: cube.slice(1) });
  const box = (answer) => (each, entry) => option(answer, each === cube, each === cube ? praise : hint, entryText(entry));
  const caption = charts.book
    ? _("Part of this prop’s code book, {mark}", { mark: charts.book.mark })
    : _("A made-up code book, for practice. The real one differs.");
  return {
    title: _("Look it up"),
    scene: el("div", { class: "row" }, seat(cube, _("The cube on show"))),
    text,
    ask: (answer) => bookChart(entries, caption, box(answer)),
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
      aid: colourChart(charts),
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
        ask: (answer) => secondsChart(charts, secondBox(answer)),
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
