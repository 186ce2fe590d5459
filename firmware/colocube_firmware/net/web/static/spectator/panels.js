// Each panel turns its facts into a list of elements.
import { minutes } from "../common/clock.js";
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { reason, sideWorking, terms } from "../expert/working.js";
import { words } from "./words.js";

const SIDES = ["opponent", "player"];
const MOST_STRIKE_MARKS = 6;

const timeTaken = (seconds) => `${minutes(seconds)}.${Math.floor(seconds * 10) % 10}`;

export function invitation({ activity, start_on_press }) {
  const scenes = words.lobby;
  const [title, ...lines] = activity === "idle" && !start_on_press ? scenes.waiting : (scenes[activity] ?? scenes.busy);
  return [el("h2", {}, title), ...lines.map((line) => el("p", {}, line))];
}

export function levelCards({ levels, dice, choice }) {
  const card = (name, lines) =>
    el(
      "div",
      { class: "card", "aria-current": name === choice && "true" },
      el("h3", {}, terms.levels[name]),
      lines.filter(Boolean).map((line) => el("p", {}, line)),
    );
  return [
    ...Object.entries(levels).map(([name, rules]) =>
      card(name, [words.goal(rules.wins, minutes(rules.time)), rules.streak_rule && words.notInARow(rules.wins)]),
    ),
    dice && card("dice", [words.diceGames]),
  ];
}

export function runStatus(run) {
  const headline = {
    running: () => (run.player ? words.judging : words.choosing),
    paused: () => (run.paused_by === "power" ? words.pressToResume : words.paused),
    solved: () => words.solved(timeTaken(run.took)),
    failed: () => words.failed[run.failed_by] ?? words.failed.other,
  }[run.status]();
  const count = `${run.strikes} / ${run.rules.strikes}`;
  const marks = Array.from({ length: run.rules.strikes }, (_, index) => el("i", { class: index < run.strikes && "on" }, "✕"));
  return [
    el("p", { class: "level" }, terms.levels[run.level]),
    el("h2", { class: run.status }, headline),
    el(
      "p",
      { class: "strikes" },
      words.strikes,
      marks.length > MOST_STRIKE_MARKS ? el("b", {}, count) : el("span", { role: "img", "aria-label": count }, marks),
    ),
  ];
}

export function cubesInPlay(run) {
  const place = (cube, blank) => (cube ? cubeChip(cube) : el("span", { class: "vacant" }, blank));
  const seat = (side, note) =>
    el(
      "div",
      { class: `seat ${side}` },
      place(run[side], "?"),
      el("div", {}, el("h3", {}, words.sides[side]), el("p", { class: "wins" }, `${run[`${side}_wins`]}`), el("p", {}, note)),
    );
  return [
    seat("opponent", words.wins),
    el("div", { class: "pile" }, place(run.pile, "–"), el("p", {}, words.pile)),
    seat("player", words.winsOf(run.rules.wins)),
  ];
}

export function lastRound(round) {
  if (!round) return [el("p", { class: "waiting muted" }, words.noRound)];
  const { working, strike, new_game } = round;
  const side = (name) => working && sideWorking(working[name], words.sides[name], working.verdict.winner === name);
  const [opponent, player] = SIDES.map(side);
  const story = el(
    "div",
    { class: "story" },
    el("h3", { class: "muted" }, words.lastRound),
    working && [el("p", { class: "winner" }, words.winners[working.verdict.winner]), el("p", {}, reason(working))],
    strike && el("p", { class: "strike" }, words.struck[strike.cause](strike.cube)),
    words.newGame[new_game] && el("p", { class: "new-game" }, words.newGame[new_game]),
  );
  return [opponent, story, player];
}

export function bestTimes({ levels, best }) {
  const row = ({ number, team, took, latest }) =>
    el("li", { class: latest && "latest" }, el("bdi", {}, team ?? words.team(number)), el("b", {}, timeTaken(took)));
  const level = (name) =>
    el(
      "section",
      {},
      el("h3", {}, terms.levels[name]),
      best[name]?.length ? el("ol", {}, best[name].map(row)) : el("p", { class: "muted" }, words.beFirst),
    );
  return [el("h2", {}, words.best), ...levels.map(level)];
}
