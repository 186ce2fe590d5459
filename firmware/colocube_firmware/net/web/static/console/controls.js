import { minutes } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { command } from "./api.js";
import { confirmed, withdrawQuestion } from "./dialogs.js";
import { offerLevels } from "./levels.js";
import { actionName } from "./names.js";
import { $, asleep, over, playing, write } from "./page.js";
import { onTap, rest } from "./taps.js";

const TIME_STEPS = [-60, -10, 10, 60];
const HINT_STEPS = 3;
// Long enough for a finger that set off before the change to have landed.
const SETTLE_MS = 1200;

let state, settings, module;
let asking, awaitedHint;
let levelsOnTheirWay = 0;

const solvedModules = ({ modules }) => modules.filter(({ solved }) => solved).length;
const amount = (seconds) => minutes(Math.abs(seconds));
const timeAction = (seconds) => seconds > 0 ? _("Add {time}", { time: amount(seconds) }) : _("Take off {time}", { time: amount(seconds) });

const consequenceOf = (command) =>
  ({
    start: _("The result is cleared, the box locks if there is one, and a new run begins."),
    reset: _("The run ends and can't be resumed."),
    solve: _("The prop shows a solve, which is not ranked."),
    fail: _("The run ends as failed."),
    unlock: _("The box opens while the run goes on."),
    add_time: _("The run fails if that leaves no time, and it is no longer ranked."),
  })[command];

export async function askFirst(name, { action = actionName(name), consequence = consequenceOf(name), body } = {}) {
  asking = name;
  if (await confirmed(action, consequence)) await command(name, body, action);
}

export const askDuringARun = (name) => (playing(state) ? askFirst(name) : command(name));

function start() {
  const body = { level: $("level").value };
  return over(state) ? askFirst("start", { body }) : command("start", body);
}

function revive() {
  const time = minutes(Math.max(state.remaining, settings.least_to_revive));
  return askFirst("revive", {
    consequence: state.max_strikes
      ? _("The run comes back paused, with {time} on the clock and a strike in hand. It is not ranked.", { time })
      : _("The run comes back paused, with {time} on the clock. It is not ranked.", { time }),
  });
}

async function giveHint() {
  awaitedHint = state.hints + 1;
  if (!(await command("hint"))) awaitedHint = null;
}

// On a small phone it is below the screen. Going there moves the controls, so they rest.
function bringHintIntoView(step) {
  const from = scrollY;
  awaitedHint = null;
  $("hints").children[step - 1]?.scrollIntoView({ block: "nearest" });
  if (scrollY !== from) rest($("controls"));
}

// It names the module, so that a yes can't land on the next one if the team solves this one meanwhile.
function solveModule() {
  const { titles, place } = module;
  const [title, next] = [titles[place], titles[place + 1]];
  return askFirst("solve_module", {
    body: { number: place + 1 },
    consequence: next
      ? _("{title} counts as solved, and {next} begins. The run is no longer ranked.", { title, next })
      : _("{title} is the last module, so the prop shows a solve, which is not ranked.", { title }),
  });
}

const timeButtons = TIME_STEPS.map((seconds) => {
  const button = el("button", {}, `${seconds > 0 ? "+" : "−"}${amount(seconds)}`);
  onTap(button, () => {
    const [body, action] = [{ seconds }, timeAction(seconds)];
    return seconds > 0 ? command("add_time", body, action) : askFirst("add_time", { action, body });
  });
  return button;
});
$("time-buttons").append(...timeButtons);
onTap($("start"), start);
onTap($("revive"), revive);
onTap($("solve_module"), solveModule);
for (const name of ["wake", "pause", "resume", "forgive"]) onTap($(name), () => command(name));
onTap($("hint"), giveHint);
for (const name of ["reset", "unlock"]) onTap($(name), () => askDuringARun(name));
// Even from idle, a forced solve opens the lock and goes into the history.
for (const name of ["solve", "fail"]) onTap($(name), () => askFirst(name));
$("level").onchange = async ({ target }) => {
  levelsOnTheirWay += 1;
  await command("set_next", { level: target.value }, _("Level"));
  levelsOnTheirWay -= 1;
};

// Each action has a button of its own. Those that share a place, or stop asking first, rest when that changes.
function settle(before) {
  if (before.run !== state.run || playing(before) !== playing(state)) {
    withdrawQuestion(); // a yes must never land on a run other than the one that was asked about
    for (const name of ["reset", "unlock", "forgive", "revive"]) rest($(name), null, SETTLE_MS);
  } else if (before.status !== state.status && over(state)) withdrawQuestion();
  if (solvedModules(before) !== solvedModules(state) && asking === "solve_module") withdrawQuestion();
  if (asleep(before) !== asleep(state)) for (const name of ["start", "wake"]) rest($(name), null, SETTLE_MS);
}

export function showControls(message) {
  const before = state;
  ({ state, settings, module } = message);
  if (before) settle(before);
  const underWay = playing(state);
  const given = message.coach?.hints.length ?? 0;
  if (state.hints === awaitedHint) bringHintIntoView(given);
  const enabled = {
    start: !underWay && !(over(state) && settings.keeps_result),
    pause: underWay && state.paused_by !== "operator",
    resume: state.status === "paused",
    hint: underWay && given < HINT_STEPS,
    forgive: underWay && state.strikes > 0,
    solve: state.status !== "solved",
    fail: underWay,
    level: !underWay,
  };
  for (const [name, on] of Object.entries(enabled)) $(name).disabled = !on;
  const likely = { idle: asleep(state) ? "wake" : "start", running: "pause", paused: "resume" }[state.status] ?? "reset";
  for (const button of $("run-buttons").children) button.classList.toggle("primary", button.id === likely);
  $("start").hidden = asleep(state);
  $("wake").hidden = !asleep(state);
  $("forgive").hidden = state.status === "failed";
  $("revive").hidden = state.status !== "failed";
  $("level").hidden = underWay && module.titles.length > 0;
  $("solve_module").hidden = !$("level").hidden;
  $("unlock").hidden = state.lock === null;
  write($("hint"), [_("Give a hint\n(1 of 3)"), _("Show the way\n(2 of 3)"), _("Give the answer\n(3 of 3)"), _("All three are given")][given]);
  offerLevels($("level"));
  const level = underWay ? state.level : message.upcoming.level;
  if (!levelsOnTheirWay && $("level").value !== level) $("level").value = level;
  timeButtons.forEach((button, place) => {
    button.disabled = !underWay;
    button.title = timeAction(TIME_STEPS[place]);
  });
}
