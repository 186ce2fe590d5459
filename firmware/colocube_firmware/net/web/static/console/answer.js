import { clock, two } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _, pgettext, pieces } from "../common/gettext.js";
import { halfName, whyUnranked } from "./names.js";
import { $, asleep, draw, over, write } from "./page.js";

const press = ({ half, second, wait }) => ({
  half: el("b", { class: `half ${half}` }, halfName(half)),
  second: el("b", {}, pgettext("second on the clock", ":{second}", { second: two(second) })),
  wait,
});

const advice = (headline) =>
  ({
    press: _("Press {half} at {second}"),
    judge: _("Press {half}"),
    either: _("Press either button"),
    too_late: _("Time runs out first"),
    trapped: _("Any press is a strike"),
    idle: _("Ready for a team"),
    asleep: _("The prop is asleep"),
    busy: _("In use: see the Prop tab"),
    solved: _("Solved in {time}"),
    forced: _("Solved by staff"),
    failed: _("The run has failed"),
    offline: _("No live answer"),
  })[headline];

const whyPaused = (by) =>
  ({
    operator: _("The clock is paused, and presses do nothing."),
    power: _("Paused after a restart. Resume, or press a button on the prop."),
    display: _("Paused until the display is back."),
    menu: _("Paused while the prop's menu is open."),
  })[by];

function howSoon(kind, due, wait) {
  if (kind === "judge") return _("at any second");
  return due ? _("now") : _("in {wait} s", { wait });
}

// What a press or a strike would do is the coach's to say. This page adds only what the state shows.
export function showAnswer({ state, coach, settings, forced }, live) {
  const answer = live ? coach?.answer : null;
  const says = live ? coach?.says : null;
  const guest = ["selftest", "dice"].includes(state.activity) && "busy";
  const kind = live ? (answer?.kind ?? (guest || (asleep(state) ? "asleep" : state.status))) : "offline";
  const due = kind === "press" && answer.wait === 0 && !state.paused_by;
  $("answer").dataset.kind = due ? "now" : kind;

  const time = kind === "solved" && clock(state.elapsed);
  const headline = kind === "solved" && forced ? "forced" : kind;
  draw($("advice"), [headline, answer?.half, answer?.second, answer?.either, time], () =>
    pieces(advice(answer?.either ? "either" : headline), answer?.half ? press(answer) : { time }),
  );
  const toPress = kind === "press" || kind === "judge";
  write($("wait"), toPress ? (state.paused_by ? _("once the clock runs") : howSoon(kind, due, answer.wait)) : "");
  const next = live && whatNext(kind, state, settings, coach);
  draw(
    $("then"),
    [next, answer?.then],
    () => next || (answer?.then && pieces(_("If they miss it: {half} at {second}, in {wait} s."), press(answer.then))),
  );

  $("notes").hidden = !live;
  write($("streak-warning"), says?.warning ?? "");
  write(
    $("why"),
    says?.why ??
      (over(state) ? _("Strikes: {strikes}. Hints: {hints}.", state) : _("Once a run starts, the press to make shows at the top.")),
  );
  write($("aside"), says?.aside ?? "");
  write($("stakes"), says && kind !== "trapped" ? says.stakes : "");
  write($("unranked"), state.unranked && state.status !== "failed" ? whyUnranked(state.unranked) : "");
  write($("follows"), state.follows_clock && !over(state) ? _("The clock follows the room's clock.") : "");
}

function whatNext(kind, state, settings, coach) {
  if (state.paused_by) return whyPaused(state.paused_by);
  if (state.lockout && coach) return _("The buttons are locked for {seconds} s more.", { seconds: state.lockout });
  if (kind === "trapped" && coach.strike.ends_run) return _("That strike ends the run.");
  if (kind === "asleep")
    return settings.start_on_press
      ? _("It is dark and ignores presses. Once it is woken, a press starts the run.")
      : _("It is dark and ignores presses. Waking it starts the run.");
  if (kind === "idle") return settings.start_on_press ? _("Start begins the run. Players can also begin with a press.") : _("Start begins the run.");
  if (kind === "failed")
    return settings.resets_itself ? _("Revive gives a second chance, but be quick: the prop will reset by itself.") : _("Revive gives a second chance. Reset clears the result.");
  if (kind !== "solved") return null;
  return settings.resets_itself ? _("The prop will reset by itself.") : settings.keeps_result && _("The result stays until you reset the prop.");
}
