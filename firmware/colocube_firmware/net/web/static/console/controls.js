import { minutes } from "../common/clock.js";
import { el } from "../common/dom.js";
import { command } from "./api.js";
import { confirmed, withdrawQuestion } from "./dialogs.js";
import { $, playing, t, write } from "./page.js";

const TIME_STEPS = [-60, -10, 10, 60];

let state;

const amount = (seconds) => minutes(Math.abs(seconds));
const timeAction = (seconds) => t(seconds > 0 ? "time.add" : "time.take", { time: amount(seconds) });
const nextMove = () => ({ running: "pause", paused: "resume" })[state.status] ?? "start";

async function destructive(name, action, body) {
  // Even from idle, a forced solve opens the lock and goes into the history.
  const harmless = !playing(state) && name !== "solve";
  if (harmless || (await confirmed(action, t(`confirm.${name}`)))) command(name, body);
}

const timeButtons = TIME_STEPS.map((seconds) => {
  const send = () =>
    seconds > 0 ? command("add_time", { seconds }) : destructive("add_time", timeAction(seconds), { seconds });
  return el("button", { onclick: send }, `${seconds > 0 ? "+" : "−"}${amount(seconds)}`);
});
$("time-buttons").append(...timeButtons);
$("go").onclick = () => command(nextMove(), playing(state) ? {} : { level: $("level").value });
$("forgive").onclick = () => command("forgive");
for (const name of ["reset", "unlock", "solve", "fail"]) $(name).onclick = () => destructive(name, t(name));

export function showControls(next) {
  // A yes must never land on a run other than the one that was asked about.
  if (state && (state.run !== next.run || playing(state) !== playing(next))) withdrawQuestion();
  state = next;
  const underWay = playing(state);
  write($("go"), t(nextMove()));
  if (underWay) $("level").value = state.level;
  $("level").disabled = underWay;
  $("forgive").disabled = !underWay || state.strikes === 0;
  $("unlock").hidden = state.lock === null;
  $("solve").disabled = state.status === "solved";
  $("fail").disabled = !underWay;
  timeButtons.forEach((button, place) => {
    button.disabled = !underWay;
    button.title = timeAction(TIME_STEPS[place]);
  });
}
