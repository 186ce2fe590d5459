import { clock, two } from "../common/clock.js";
import { el } from "../common/dom.js";
import { language } from "../common/language.js";
import { $, asleep, draw, over, phrase, t, write } from "./page.js";

const press = ({ half, second, wait }) => ({
  half: el("b", { class: `half ${half}` }, t(half)),
  second: el("b", {}, t("second", { second: two(second) })),
  wait,
});

// What a press or a strike would do is the coach's to say. This page adds only what the state shows.
export function showAnswer({ state, coach, settings, forced }, live) {
  const answer = live ? coach?.answer : null;
  const says = live ? coach?.says[language] : null;
  const guest = ["selftest", "dice"].includes(state.activity) && "busy";
  const kind = live ? (answer?.kind ?? (guest || (asleep(state) ? "asleep" : state.status))) : "offline";
  const due = kind === "press" && answer.wait === 0 && !state.paused_by;
  $("answer").dataset.kind = due ? "now" : kind;

  const time = kind === "solved" && clock(state.elapsed);
  const headline = kind === "solved" && forced ? "forced" : kind;
  draw($("advice"), [headline, answer?.half, answer?.second, answer?.either, time], () =>
    answer?.either ? t("advice.either") : phrase(`advice.${headline}`, answer?.half ? press(answer) : { time }),
  );
  const wait = { press: due ? "wait.now" : "wait.seconds", judge: "wait.any" }[kind];
  write($("wait"), wait ? t(state.paused_by ? "wait.paused" : wait, answer) : "");
  const next = live && whatNext(kind, state, settings, coach);
  draw($("then"), [next, answer?.then], () => next || (answer?.then && phrase("then", press(answer.then))));

  $("notes").hidden = !live;
  write($("streak-warning"), says?.warning ?? "");
  write($("why"), says?.why ?? t(over(state) ? "why.over" : "why.idle", state));
  write($("aside"), says?.aside ?? "");
  write($("stakes"), says && kind !== "trapped" ? says.stakes : "");
  write($("unranked"), state.unranked && state.status !== "failed" ? t(`unranked.${state.unranked}`) : "");
  write($("follows"), state.follows_clock && !over(state) ? t("follows") : "");
  showHints(state, coach);
}

function whatNext(kind, state, settings, coach) {
  if (state.paused_by) return t(`paused.${state.paused_by}`);
  if (state.lockout && coach) return t("locked", { seconds: state.lockout });
  if (kind === "trapped" && coach.strike.ends_run) return t("then.ends_run");
  if (kind === "asleep") return t(settings.start_on_press ? "then.asleep.press" : "then.asleep");
  if (kind === "idle") return t(settings.start_on_press ? "then.idle.press" : "then.idle");
  if (kind === "failed") return t("then.failed");
  if (kind !== "solved") return null;
  return settings.resets_itself ? t("then.resets") : settings.keeps_result && t("then.kept");
}

function showHints(state, coach) {
  const given = coach?.hints[language] ?? [];
  $("hints-card").classList.toggle("unseen", !given.length);
  // Each step has an item of its own, so that a screen reader speaks only the new one.
  [...$("hints").children].forEach((item, step) => write(item, given[step] ?? ""));
  write($("hint-count"), t("hints.count", { count: state.hints }));
}
