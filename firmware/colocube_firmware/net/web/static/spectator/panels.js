// Each panel turns its facts into a list of elements.
import { minutes } from "../common/clock.js";
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { levelName, strikeRules } from "../common/levels.js";
import { endingOf, storyOf, theme } from "../common/theme.js";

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
  const [title, ...lines] = activity === "idle" && !start_on_press ? scenes.waiting : (scenes[activity] || scenes.busy);
  const offered = Object.values(levels);
  const story = (offered.find((level) => !level.for_children) || offered[0]).pitch;
  return [el("h2", {}, title), activity === "idle" && (storyOf(theme) || el("p", {}, story)), ...lines.map((line) => el("p", {}, line))];
}

export function levelCards({ levels, dice, choice }) {
  const card = (name, title, lines) =>
    el(
      "div",
      { class: "card", "aria-current": name === choice && "true" },
      el("h3", {}, title),
      lines.filter(Boolean).map((line) => el("p", {}, line)),
    );
  return [
    ...Object.values(levels).map((level) =>
      card(level.name, level.title, [level.practice && el("b", {}, _("practice")), ...level.goal]),
    ),
    dice && card("dice", _("Dice"), [pgettext("spectators", "Dice games on the cube")]),
  ];
}

const failure = (cause) =>
  ({
    time: _("Out of time"),
    strikes: _("Too many strikes"),
    abandoned: _("Nobody pressed: run over"),
  })[cause] || _("The run is over");

function headline({ run, lockout, givesUpIn }) {
  if (run.status === "solved") return ["solved", run.took === null ? pgettext("spectators", "Solved!") : _("Solved in {time}!", { time: timeTaken(run.took) })];
  if (run.status === "failed") return ["failed", failure(run.failed_by)];
  if (givesUpIn !== null) return ["warning", _("Still there? {seconds}\u00a0s", { seconds: givesUpIn })];
  if (run.status === "paused") return ["paused", run.paused_by === "power" ? _("Paused. Press to go on.") : _("Paused")];
  if (lockout) return ["locked", _("Buttons locked: {seconds}\u00a0s", { seconds: lockout })];
  return run.changing ? ["solved", _("Module solved!")] : ["running", run.question];
}

export function runStatus(facts) {
  const { level, in_play, strikes, time_lost, status } = facts.run;
  const [mood, text] = headline(facts);
  const count = level.strikes === null ? `${strikes}` : `${strikes} / ${level.strikes}`;
  const marks = Array.from({ length: level.strikes || 0 }, (unused, index) => el("i", { class: index < strikes && "on" }, "✕"));
  const drawn = marks.length > 0 && marks.length <= MOST_STRIKE_MARKS;
  return [
    el("p", { class: "level" }, in_play || levelName(level)),
    el("h2", { class: mood }, text),
    el(
      "p",
      { class: "strikes" },
      el("span", {}, _("Strikes")),
      drawn ? el("span", { class: "marks", role: "img", "aria-label": count }, marks) : el("b", {}, count),
      // The strike that empties the clock may have taken less than its price.
      time_lost > 0 && status !== "failed" && el("small", {}, _("{time} lost", { time: minutes(time_lost) })),
    ),
  ];
}

// Under the clock: whatever most needs saying.
export function footnote({ run, givesUpIn, may_skip }) {
  if (givesUpIn !== null) return [el("b", { class: "warning" }, _("Press either button to keep playing. That press can't cost a strike."))];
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

// `mirror` is the element that follows the prop's LEDs.
export function spotsInPlay(run, mirror) {
  const chip = (cube, blank) => (cube ? cubeChip(cube) : el("span", { class: "vacant" }, blank));
  return run.spots.map(({ kind, cube, score, ...texts }) => {
    const [title, note] = [texts.title, texts.note];
    if (kind === "text") return el("p", { class: "explanation" }, title);
    if (kind === "pile") return el("div", { class: "pile" }, chip(cube, "–"), el("p", {}, title));
    const tally = score !== null && [el("p", { class: "wins" }, score), el("p", {}, note)];
    const shown = kind === "prop" ? mirror : kind === "cube" && chip(cube, isOver(run) ? "–" : "?");
    return el("div", { class: "seat" }, shown, el("div", {}, el("h3", {}, title), tally));
  });
}

// `script` is the kit's, if the recap has one.
export function lastPress({ recap, no_recap }, script) {
  if (!recap) return [el("p", { class: "waiting muted" }, no_recap)];
  const { title, right, news, cube, line, strike, cost } = recap;
  const { before, lines, after } = script ? script.recap(recap.script.facts) : {};
  const story = el(
    "div",
    { class: "story" },
    el("h3", { class: "muted" }, title),
    lines,
    (cube || line) && el("p", { class: "winner" }, cube && cubeChip(cube), " ", line),
    right && el("p", { class: "right" }, _("✓ Right!")),
    strike && el("p", { class: "strike" }, strike, cost > 0 && ` −${minutes(cost)}`),
    news && el("p", { class: "new-game" }, news),
  );
  return [before, story, after];
}

export function bestTimes({ levels, best }) {
  const row = ({ number, team, took, latest }) =>
    el(
      "li",
      { class: latest && "latest" },
      el("bdi", { class: team && team.length > LONG_NAME && "long" }, team || _("Team {number}", { number })),
      el("b", {}, timeTaken(took)),
    );
  const section = (level) => {
    const solves = best[level.name] || [];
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
