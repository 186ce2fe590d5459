// Each panel turns its facts into a list of elements.
import { minutes, two } from "../common/clock.js";
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { levelGoal, levelName, levelTitle, strikeRules } from "../common/levels.js";
import { endingOf, storyOf, theme } from "../common/theme.js";
import { reason, sideWorking } from "../expert/working.js";

const SIDES = ["opponent", "player"];
const MOST_STRIKE_MARKS = 6;
const LONG_NAME = 16;

const isOver = ({ status }) => status === "solved" || status === "failed";
const timeTaken = (seconds) => `${minutes(seconds)}.${Math.floor(seconds * 10) % 10}`;

// A heading, then its lines.
const lobbyScenes = () => ({
  asleep: [_("The cube is asleep"), _("It wakes when the room is ready, or when the game master wakes it.")],
  idle: [_("Come and play!"), _("Press either button to start.")],
  waiting: [_("Come and play!"), _("Ask the game master to start.")],
  levels: [_("Pick a level"), _("FRONT steps to the next one."), _("BACK starts.")],
  dice: [_("Dice table"), _("A dice game is under way.")],
  busy: [_("Back in a moment"), _("The prop is being looked after.")],
});

export function invitation({ activity, start_on_press, levels }) {
  const scenes = lobbyScenes();
  const [title, ...lines] = activity === "idle" && !start_on_press ? scenes.waiting : (scenes[activity] ?? scenes.busy);
  const story = Object.values(levels).some(({ puzzle }) => puzzle !== "colocuber")
    ? _("Crack the cube against the clock. One of you sees it; the others hold the code book.")
    : _("Rig a card game against the clock. One of you sees the cube; the others hold the rules.");
  return [el("h2", {}, title), activity === "idle" && (storyOf(theme) ?? el("p", {}, story)), ...lines.map((line) => el("p", {}, line))];
}

export function levelCards({ levels, dice, choice }) {
  const card = (name, lines) =>
    el(
      "div",
      { class: "card", "aria-current": name === choice && "true" },
      el("h3", {}, levelTitle(name)),
      lines.filter(Boolean).map((line) => el("p", {}, line)),
    );
  return [
    ...Object.values(levels).map((level) =>
      card(level.name, [
        level.practice && el("b", {}, _("practice")),
        levelGoal(level),
        level.streak_rule && _("not {wins} in a row", { wins: level.wins }),
      ]),
    ),
    dice && card("dice", [_("Dice games on the cube")]),
  ];
}

const failure = (cause) =>
  ({
    time: _("Out of time"),
    strikes: _("Too many strikes"),
    abandoned: _("Nobody pressed: run over"),
  })[cause] || _("The run is over");
const question = (puzzle) =>
  ({
    colocuber: _("Which cube will they play?"),
    lookup: _("Which button, and when?"),
    signal: _("Which cube answers it?"),
  })[puzzle];

function headline({ run, lockout, givesUpIn }) {
  if (run.status === "solved") return ["solved", run.took === null ? _("Solved!") : _("Solved in {time}!", { time: timeTaken(run.took) })];
  if (run.status === "failed") return ["failed", failure(run.failed_by)];
  if (givesUpIn !== null) return ["warning", _("Still there? {seconds}\u00a0s", { seconds: givesUpIn })];
  if (run.status === "paused") return ["paused", run.paused_by === "power" ? _("Paused. Press to go on.") : _("Paused")];
  if (lockout) return ["locked", _("Buttons locked: {seconds}\u00a0s", { seconds: lockout })];
  return ["running", run.judging ? _("Who won this round?") : question(run.level.puzzle)];
}

export function runStatus(facts) {
  const { level, strikes, time_lost, status } = facts.run;
  const [mood, text] = headline(facts);
  const count = level.strikes === null ? `${strikes}` : `${strikes} / ${level.strikes}`;
  const marks = Array.from({ length: level.strikes ?? 0 }, (unused, index) => el("i", { class: index < strikes && "on" }, "✕"));
  const drawn = marks.length > 0 && marks.length <= MOST_STRIKE_MARKS;
  return [
    el("p", { class: "level" }, levelName(level)),
    el("h2", { class: mood }, text),
    el(
      "p",
      { class: "strikes" },
      _("Strikes"),
      drawn ? el("span", { role: "img", "aria-label": count }, marks) : el("b", {}, count),
      // The strike that empties the clock may have taken less than its price.
      time_lost > 0 && status !== "failed" && el("small", {}, _("{time} lost", { time: minutes(time_lost) })),
    ),
  ];
}

// Under the clock: whatever most needs saying.
export function footnote({ run, givesUpIn, may_skip }) {
  if (givesUpIn !== null) return [el("b", { class: "warning" }, _("Press either button to keep playing. That press is not a move."))];
  const unranked = {
    luck: _("Luck can solve this level, so its solves are listed and not ranked."),
    hints: _("The team had a hint, so this is not among the best times."),
    strikes: _("It took three strikes or more, so this is not among the best times."),
    adjusted: _("The game master stepped in, so this is not among the best times."),
  }[run.unranked];
  const ending = endingOf(run.status);
  const lines = [run.strikes > 0 && _("A dot on the clock is a strike."), ...(isOver(run) ? [unranked] : strikeRules(run.level))];
  return [
    ending,
    ...lines.map((line) => line && el("span", {}, line)),
    may_skip && el("b", { class: "next" }, _("Next team? Wait a moment, then press either button.")),
  ];
}

const place = (cube, blank) => (cube ? cubeChip(cube) : el("span", { class: "vacant" }, blank));
const tally = (title, count, note) => el("div", {}, el("h3", {}, title), el("p", { class: "wins" }, `${count}`), el("p", {}, note));

export function cubesInPlay(run) {
  const blank = isOver(run) ? "–" : "?";
  const { puzzle, wins } = run.level;
  const seat = (side, ...beside) => el("div", { class: `seat ${side}` }, place(run[side], blank), beside);
  if (puzzle === "colocuber") {
    return [
      seat("opponent", tally(_("Opponent"), run.opponent_wins, pgettext("rounds won", "won"))),
      el("div", { class: "pile" }, place(run.pile, "–"), el("p", {}, _("Discard pile"))),
      seat("player", tally(_("Team"), run.player_wins, _("won of {needed}", { needed: wins }))),
    ];
  }
  const named = (side, name) => seat(side, el("div", {}, el("h3", {}, name)));
  const explanation = (text) => el("p", { class: "explanation" }, text);
  const progress = el("div", { class: "seat" }, tally(_("Right in a row"), run.player_wins, _("of {needed}", { needed: wins })));
  const how = {
    lookup: _("For each cube, the code book says which button to press, and when."),
    signal: _("The team answers each cube from the code book, then works out which one won."),
  }[puzzle];
  if (run.secret) return [explanation(how), progress, explanation(_("The code book is a secret, so this screen shows no cubes."))];
  if (puzzle === "lookup") return [named("opponent", _("On the cube")), progress, explanation(how)];
  return [named("opponent", _("Opponent")), progress, named("player", _("Team"))];
}

const noRound = (puzzle) =>
  ({
    colocuber: _("The sums appear here once the team has judged a round."),
    lookup: _("How each press went appears here."),
    signal: _("How each round went appears here."),
  })[puzzle];
const winnerName = (winner) => ({ player: _("The team won"), opponent: _("The opponent won"), tie: _("A tie") })[winner];
const struck = ({ cause, cube }) =>
  ({
    wrong_judgement: _("Strike: misjudged."),
    wrong_press: _("Strike: not what the code book says."),
    streak: _("Strike: a winning streak."),
    played_cube: _("Strike: {cube} had been played already.", { cube }),
  })[cause];

export function lastRound({ round, puzzle }) {
  if (!round) return [el("p", { class: "waiting muted" }, noRound(puzzle))];
  const { working, press, strike, new_game } = round;
  const newGame = { opponent_won: _("Game lost. A new one begins."), deck_spent: _("No cubes left. New game.") }[new_game];
  const names = { opponent: _("Opponent"), player: _("Team") };
  const side = (name) => working && sideWorking(working[name], names[name], working.verdict.winner === name);
  const [opponent, player] = SIDES.map(side);
  const story = el(
    "div",
    { class: "story" },
    el("h3", { class: "muted" }, puzzle === "lookup" ? _("Last press") : _("Last round")),
    working && [el("p", { class: "winner" }, winnerName(working.verdict.winner)), el("p", {}, reason(working))],
    press &&
      el(
        "p",
        { class: "winner" },
        cubeChip(press.cube),
        " ",
        _("{key} at {second}", { key: press.half.toUpperCase(), second: `:${two(press.second)}` }),
      ),
    puzzle !== "colocuber" && !strike && el("p", { class: "right" }, _("✓ Right!")),
    strike && el("p", { class: "strike" }, struck(strike), strike.cost > 0 && ` −${minutes(strike.cost)}`),
    newGame && el("p", { class: "new-game" }, newGame),
  );
  return [opponent, story, player];
}

export function bestTimes({ levels, best }) {
  const row = ({ number, team, took, latest }) =>
    el(
      "li",
      { class: latest && "latest" },
      el("bdi", { class: team?.length > LONG_NAME && "long" }, team ?? _("Team {number}", { number })),
      el("b", {}, timeTaken(took)),
    );
  const section = (level) => {
    const solves = best[level.name] ?? [];
    const [ranked, others] = [true, false].map((wanted) => solves.filter((solve) => solve.ranked === wanted).map(row));
    return el(
      "section",
      {},
      el("h3", {}, levelName(level)),
      ranked.length > 0 && el("ol", {}, ranked),
      others.length > 0 && [el("p", { class: "muted others" }, _("Latest solves, not ranked")), el("ul", {}, others)],
      !solves.length && el("p", { class: "muted" }, _("Nobody yet. Be the first!")),
    );
  };
  return [el("h2", {}, _("Today’s best times")), ...Object.values(levels).map(section)];
}

// Names are never cut, so the last places give way. The newest solve keeps its line and its place.
export function fitBestTimes(panel) {
  while (panel.scrollHeight > panel.clientHeight + 1) {
    const lists = [...panel.querySelectorAll("ol, ul")].filter((list) => list.children.length > 1 && !list.lastChild.matches(".latest"));
    if (!lists.length) return;
    lists.sort((a, b) => b.children.length - a.children.length)[0].lastChild.remove();
  }
}
