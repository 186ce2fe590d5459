import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _, language, listed, pgettext } from "../common/gettext.js";
import { ask, complain, post } from "./api.js";
import { charts, totals } from "./charts.js";
import { nameTeam } from "./dialogs.js";
import { levelName } from "./levels.js";
import { resultName, whyUnranked } from "./names.js";
import { $, draw, playing, write } from "./page.js";
import { onTap, rest } from "./taps.js";
import { timelineNodes } from "./timeline.js";

const PAGE = 15;
const EARLIEST_PLAUSIBLE = Date.UTC(2026, 0) / 1000; // a Pi without a network may boot in 1970

const pageStarts = [];
let lowest, modules, modulesIn, opened, state;

export const teamName = (run) => el("bdi", {}, run.team ?? _("Team {number}", run));

// A damaged run has null for each fact that is lost.
const lost = (...cells) => cells.includes(null);
const duration = (run) => (lost(run.elapsed) ? "--:--" : clock(run.elapsed));
const modulesOf = (run) => run.modules?.split(" ") ?? [];
const isLive = (run) => playing(state) && run.id === state.run;
// The history has a run's time only as of its last press.
const upToDate = (run) => (isLive(run) ? { ...run, elapsed: state.elapsed } : run);
const result = (run) => resultName(run.problem && lost(run.result) ? "damaged" : run.result);

function facts(run) {
  const date = new Date(1000 * run.started_at);
  const when =
    run.started_at >= EARLIEST_PLAUSIBLE && date.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  return [
    when || (!lost(run.day) && _("Day {day}", run)),
    run.level && levelName(run.level),
    modulesOf(run).length > 1 && _("modules\u00a0{solved}/{count}", { solved: run.modules_solved, count: modulesOf(run).length }),
    !lost(run.strikes, run.hints) && _("strikes\u00a0{strikes} · hints\u00a0{hints}", run),
    run.adjusted && _("adjusted"),
    run.unranked && !run.adjusted && _("not ranked"),
    run.removed && _("off the scoreboard"),
  ]
    .filter(Boolean)
    .join(" · ");
}

function row(run) {
  const button = el(
    "button",
    { id: `run-${run.number}`, "aria-haspopup": "dialog", onclick: () => openRun(run) },
    el("strong", {}, teamName(run)),
    el("span", { class: "result", "data-result": run.result }, result(run)),
    el("span", { class: "time", id: `time-${run.id}` }, duration(upToDate(run))),
    el("small", { class: "muted" }, facts(run), run.problem && el("span", { class: "bad", lang: "en" }, " ", run.problem)),
  );
  return el("li", {}, button);
}

// Only the time is written, since a row that is rebuilt under a finger loses the tap.
export function followRun(latest) {
  state = latest;
  const cell = playing(state) && $(`time-${state.run}`);
  if (cell) write(cell, duration(state));
  if (opened && isLive(opened)) showFacts(opened);
}

export async function loadRuns() {
  const before = pageStarts.at(-1) ?? "";
  if (modulesIn !== language) [modules, modulesIn] = [await ask("/api/console/modules"), language];
  const [summary, found] = await Promise.all([ask("/api/runs/summary"), ask(`/api/runs?limit=${PAGE + 1}&before=${before}`)]);
  if (before !== (pageStarts.at(-1) ?? "")) return;
  const runs = found.slice(0, PAGE);
  lowest = runs.at(-1)?.number;
  draw($("totals"), summary, () => totals(summary));
  draw($("charts"), summary, () => charts(summary, modules));
  draw($("run-list"), runs, () => (runs.length ? runs.map(row) : el("li", { class: "muted" }, _("No runs yet."))));
  const fresh = runs.find(({ number }) => number === opened?.number);
  if (fresh && JSON.stringify(fresh) !== JSON.stringify(opened)) showRun(fresh);
  $("newer").disabled = !pageStarts.length;
  $("older").disabled = found.length <= PAGE;
  $("newer").parentElement.hidden = $("newer").disabled && $("older").disabled;
}

$("older").onclick = () => {
  if (pageStarts.at(-1) !== lowest) pageStarts.push(lowest);
  loadRuns().catch(complain);
};
$("newer").onclick = () => {
  pageStarts.pop();
  loadRuns().catch(complain);
};

const report = (error) => ($("run-problem").textContent = error.message);

const showFacts = (run) => write($("run-facts"), `${result(run)} · ${duration(upToDate(run))} · ${facts(run)}`);

function describe(run) {
  opened = $("run").open ? run : null;
  $("run-title").replaceChildren(teamName(run));
  showFacts(run);
  const titles = modulesOf(run).map((name, place) => `${modules[name]?.title ?? name}${place < run.modules_solved ? "\u00a0✓" : ""}`);
  $("run-modules").textContent = titles.length > 1 ? listed(titles) : "";
  const unranked = run.result === "solved" && run.unranked;
  $("run-unranked").textContent = unranked ? whyUnranked(unranked) : "";
  $("run-problem").textContent = run.problem ?? "";
  $("run-name").textContent = run.team ? _("Rename") : _("Name");
  $("run-name").onclick = () => nameTeam(run).then(describe);
  const change = run.removed ? "restore" : "remove";
  $("run-remove").textContent = run.removed ? pgettext("scoreboard", "Restore") : pgettext("scoreboard", "Remove");
  $("run-remove").hidden = !run.removed && run.result !== "solved";
  onTap($("run-remove"), () => post(`/api/runs/${run.number}/${change}`).then(describe, report));
  $("run-replay").href = `/api/runs/${run.number}/replay`;
}

function showRun(run) {
  describe(run);
  const show = (told) => opened?.number === run.number && $("run-timeline").replaceChildren(...timelineNodes(told));
  ask(`/api/runs/${run.number}/timeline?lang=${language}`).then(show, report);
}

function openRun(run) {
  $("run-timeline").replaceChildren();
  $("run").onclose = () => {
    if (!$("run").open) opened = null;
    // The list may have been redrawn meanwhile, and the button that opened the dialog with it.
    $(`run-${run.number}`)?.focus();
  };
  $("run").showModal();
  rest($("run-remove"));
  showRun(run);
}
