// Each panel turns its facts into a list of elements.
import { minutes, two } from "../common/clock.js";
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { levelGoal, levelName, levelWords, strikeRules } from "../common/levels.js";
import { endingOf, storyOf, theme } from "../common/theme.js";
import { reason, sideWorking } from "../expert/working.js";
import { words } from "./words.js";

const SIDES = ["opponent", "player"];
const MOST_STRIKE_MARKS = 6;
const LONG_NAME = 16;

const isOver = ({ status }) => status === "solved" || status === "failed";
const timeTaken = (seconds) => `${minutes(seconds)}.${Math.floor(seconds * 10) % 10}`;

export function invitation({ activity, start_on_press, levels }) {
  const scenes = words.lobby;
  const [title, ...lines] = activity === "idle" && !start_on_press ? scenes.waiting : (scenes[activity] ?? scenes.busy);
  const story = Object.values(levels).some(({ puzzle }) => puzzle !== "colocuber") ? words.stories.book : words.stories.cards;
  return [el("h2", {}, title), activity === "idle" && (storyOf(theme) ?? el("p", {}, story)), ...lines.map((line) => el("p", {}, line))];
}

export function levelCards({ levels, dice, choice }) {
  const card = (name, lines) =>
    el(
      "div",
      { class: "card", "aria-current": name === choice && "true" },
      el("h3", {}, levelWords.names[name]),
      lines.filter(Boolean).map((line) => el("p", {}, line)),
    );
  return [
    ...Object.values(levels).map((level) =>
      card(level.name, [level.practice && el("b", {}, levelWords.practice), levelGoal(level), level.streak_rule && words.notInARow(level.wins)]),
    ),
    dice && card("dice", [words.diceGames]),
  ];
}

function headline({ run, lockout, givesUpIn }) {
  if (run.status === "solved") return ["solved", run.took === null ? words.forced : words.solved(timeTaken(run.took))];
  if (run.status === "failed") return ["failed", words.failed[run.failed_by] ?? words.failed.other];
  if (givesUpIn !== null) return ["warning", words.stillThere(givesUpIn)];
  if (run.status === "paused") return ["paused", run.paused_by === "power" ? words.pressToResume : words.paused];
  if (lockout) return ["locked", words.locked(lockout)];
  return ["running", run.judging ? words.judging : words.asking[run.level.puzzle]];
}

export function runStatus(facts) {
  const { level, strikes, time_lost, status } = facts.run;
  const [mood, text] = headline(facts);
  const count = level.strikes === null ? `${strikes}` : `${strikes} / ${level.strikes}`;
  const marks = Array.from({ length: level.strikes ?? 0 }, (_, index) => el("i", { class: index < strikes && "on" }, "✕"));
  const drawn = marks.length > 0 && marks.length <= MOST_STRIKE_MARKS;
  return [
    el("p", { class: "level" }, levelName(level)),
    el("h2", { class: mood }, text),
    el(
      "p",
      { class: "strikes" },
      words.strikes,
      drawn ? el("span", { role: "img", "aria-label": count }, marks) : el("b", {}, count),
      // The strike that empties the clock may have taken less than its price.
      time_lost > 0 && status !== "failed" && el("small", {}, words.timeLost(minutes(time_lost))),
    ),
  ];
}

// Under the clock: whatever most needs saying.
export function footnote({ run, givesUpIn, may_skip }) {
  if (givesUpIn !== null) return [el("b", { class: "warning" }, words.pressToStay)];
  const ending = endingOf(run.status);
  const lines = [run.strikes > 0 && levelWords.dots, ...(isOver(run) ? [words.unranked[run.unranked]] : strikeRules(run.level))];
  return [ending, ...lines.map((line) => line && el("span", {}, line)), may_skip && el("b", { class: "next" }, words.nextTeam)];
}

const place = (cube, blank) => (cube ? cubeChip(cube) : el("span", { class: "vacant" }, blank));
const tally = (title, count, note) => el("div", {}, el("h3", {}, title), el("p", { class: "wins" }, `${count}`), el("p", {}, note));

export function cubesInPlay(run) {
  const blank = isOver(run) ? "–" : "?";
  const { puzzle, wins } = run.level;
  const seat = (side, ...beside) => el("div", { class: `seat ${side}` }, place(run[side], blank), beside);
  if (puzzle === "colocuber") {
    return [
      seat("opponent", tally(words.sides.opponent, run.opponent_wins, words.wins)),
      el("div", { class: "pile" }, place(run.pile, "–"), el("p", {}, words.pile)),
      seat("player", tally(words.sides.player, run.player_wins, words.winsOf(wins))),
    ];
  }
  const named = (side, name) => seat(side, el("div", {}, el("h3", {}, name)));
  const explanation = (text) => el("p", { class: "explanation" }, text);
  const progress = el("div", { class: "seat" }, tally(words.inARow, run.player_wins, words.outOf(wins)));
  if (run.secret) return [explanation(words.how[puzzle]), progress, explanation(words.secret)];
  if (puzzle === "lookup") return [named("opponent", words.onShow), progress, explanation(words.how.lookup)];
  return [named("opponent", words.sides.opponent), progress, named("player", words.sides.player)];
}

export function lastRound({ round, puzzle }) {
  if (!round) return [el("p", { class: "waiting muted" }, words.noRound[puzzle])];
  const { working, press, strike, new_game } = round;
  const side = (name) => working && sideWorking(working[name], words.sides[name], working.verdict.winner === name);
  const [opponent, player] = SIDES.map(side);
  const story = el(
    "div",
    { class: "story" },
    el("h3", { class: "muted" }, puzzle === "lookup" ? words.lastPress : words.lastRound),
    working && [el("p", { class: "winner" }, words.winners[working.verdict.winner]), el("p", {}, reason(working))],
    press && el("p", { class: "winner" }, cubeChip(press.cube), " ", words.pressed(press.half.toUpperCase(), `:${two(press.second)}`)),
    puzzle !== "colocuber" && !strike && el("p", { class: "right" }, words.right),
    strike && el("p", { class: "strike" }, words.struck[strike.cause](strike.cube), strike.cost > 0 && ` −${minutes(strike.cost)}`),
    words.newGame[new_game] && el("p", { class: "new-game" }, words.newGame[new_game]),
  );
  return [opponent, story, player];
}

export function bestTimes({ levels, best }) {
  const row = ({ number, team, took, latest }) =>
    el(
      "li",
      { class: latest && "latest" },
      el("bdi", { class: team?.length > LONG_NAME && "long" }, team ?? words.team(number)),
      el("b", {}, timeTaken(took)),
    );
  const section = (level) =>
    el(
      "section",
      {},
      el("h3", {}, levelName(level)),
      best[level.name]?.length ? el("ol", {}, best[level.name].map(row)) : el("p", { class: "muted" }, words.beFirst),
    );
  return [el("h2", {}, words.best), ...Object.values(levels).map(section)];
}

// Names are never cut, so the last places give way. The newest solve keeps its line and its place.
export function fitBestTimes(panel) {
  while (panel.scrollHeight > panel.clientHeight + 1) {
    const lists = [...panel.querySelectorAll("ol")].filter((list) => list.children.length > 1 && !list.lastChild.matches(".latest"));
    if (!lists.length) return;
    lists.sort((a, b) => b.children.length - a.children.length)[0].lastChild.remove();
  }
}
