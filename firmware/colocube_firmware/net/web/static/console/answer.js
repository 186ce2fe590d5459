import { clock, two } from "../common/clock.js";
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { language } from "../common/language.js";
import { ask, command, complain } from "./api.js";
import { nameTeam } from "./dialogs.js";
import { $, draw, phrase, t, write } from "./page.js";

const HINT_STEPS = 3;

const press = ({ half, second, wait }) => ({
  half: el("b", { class: `half ${half}` }, t(half)),
  second: el("b", {}, t("second", { second: two(second) })),
  wait,
});

export function showAnswer({ state, coach }, live) {
  const answer = live ? coach?.answer : null;
  const kind = live ? (answer?.kind ?? state.status) : "offline";
  const due = kind === "press" && answer.wait === 0 && !state.paused_by;
  $("answer").dataset.kind = due ? "now" : kind;
  $("streak-warning").hidden = !(kind === "press" && coach.streak_warning);
  $("name-team").hidden = kind !== "solved";

  const time = kind === "solved" && clock(state.elapsed);
  draw($("advice"), [kind, answer?.half, answer?.second, answer?.outcome, time], () => {
    if (kind === "judge" && answer.outcome === "tie") return t("advice.either");
    return phrase(`advice.${kind}`, answer?.half ? press(answer) : { time });
  });
  const wait = { press: due ? "wait.now" : "wait.seconds", judge: "wait.any" }[kind];
  write($("wait"), wait ? t(wait, answer) : "");
  draw($("why"), [kind, answer?.cube, answer?.outcome, coach?.opponent, state.strikes, state.hints], () =>
    reason(kind, state, coach),
  );
  draw($("then"), [live, state.paused_by, answer?.then], () => {
    if (live && state.paused_by) return t(`paused.${state.paused_by}`);
    return answer?.then && phrase("then", press(answer.then));
  });
  showHints(state, coach);
}

function reason(kind, state, coach) {
  if (kind === "offline") return null;
  if (kind === "solved" || kind === "failed") return t("why.over", state);
  if (kind !== "press" && kind !== "judge") return t(`why.${kind}`);
  const cubes = { cube: cubeChip(coach.answer.cube), opponent: cubeChip(coach.opponent) };
  return phrase(`${kind === "press" ? "why" : "judged"}.${coach.answer.outcome}`, cubes);
}

function showHints(state, coach) {
  const given = coach?.hints[language] ?? [];
  // Each step has an item of its own, so that a screen reader speaks only the new one.
  [...$("hints").children].forEach((item, step) => write(item, given[step] ?? ""));
  write($("hint-count"), t("hints.count", { count: state.hints }));
  write($("hint"), t(`hint.give.${given.length}`));
  $("hint").disabled = !coach || given.length === HINT_STEPS;
}

$("hints").append(...Array.from({ length: HINT_STEPS }, () => el("li")));
$("hint").onclick = () => command("hint");
$("name-team").onclick = () => ask("/api/runs?limit=1").then(([run]) => run && nameTeam(run), complain);
