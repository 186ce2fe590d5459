import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { language } from "../common/language.js";
import { ask, complain, post } from "./api.js";
import { charts, totals } from "./charts.js";
import { nameTeam } from "./dialogs.js";
import { $, draw, t } from "./page.js";
import { timelineNodes } from "./timeline.js";

const PAGE = 15;
const EARLIEST_PLAUSIBLE = Date.UTC(2026, 0) / 1000; // a Pi without a network may boot in 1970

const pageStarts = [];
let lowest;

export const teamName = (run) => el("bdi", {}, run.team ?? t("run", run));

function facts(run) {
  const date = new Date(1000 * run.started_at);
  const when =
    run.started_at >= EARLIEST_PLAUSIBLE && date.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const marks = [run.adjusted && t("run.adjusted"), run.removed && t("run.removed")];
  return [when || t("day", run), t(`level.${run.level}`), t("run.counts", run), ...marks].filter(Boolean).join(" · ");
}

function row(run) {
  const button = el(
    "button",
    { id: `run-${run.number}`, "aria-haspopup": "dialog", onclick: () => openRun(run) },
    el("strong", {}, teamName(run)),
    el("span", { class: "result", "data-result": run.result }, t(`result.${run.result}`)),
    el("span", { class: "time" }, clock(run.elapsed)),
    el("small", { class: "muted" }, facts(run)),
  );
  return el("li", {}, button);
}

export async function loadRuns() {
  const before = pageStarts.at(-1) ?? "";
  const [summary, found] = await Promise.all([ask("/api/runs/summary"), ask(`/api/runs?limit=${PAGE + 1}&before=${before}`)]);
  if (before !== (pageStarts.at(-1) ?? "")) return;
  const runs = found.slice(0, PAGE);
  lowest = runs.at(-1)?.number;
  draw($("totals"), summary, () => totals(summary));
  draw($("charts"), summary, () => charts(summary));
  draw($("run-list"), runs, () => (runs.length ? runs.map(row) : el("li", { class: "muted" }, t("runs.empty"))));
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

function describe(run) {
  $("run-title").replaceChildren(teamName(run));
  $("run-facts").textContent = `${t(`result.${run.result}`)} · ${clock(run.elapsed)} · ${facts(run)}`;
  $("run-problem").textContent = "";
  $("run-name").textContent = t(run.team ? "team.rename" : "team.name");
  $("run-name").onclick = () => nameTeam(run).then(describe);
  const change = run.removed ? "restore" : "remove";
  $("run-remove").textContent = t(change);
  $("run-remove").hidden = !run.removed && (run.result !== "solved" || Boolean(run.adjusted));
  $("run-remove").onclick = () => post(`/api/runs/${run.number}/${change}`).then(describe, report);
  $("run-replay").href = `/api/runs/${run.number}/replay`;
}

function openRun(run) {
  const story = el("div");
  describe(run);
  $("run-timeline").replaceChildren(story);
  // The list may have been redrawn meanwhile, and the button that opened the dialog with it.
  $("run").onclose = () => $(`run-${run.number}`)?.focus();
  $("run").showModal();
  ask(`/api/runs/${run.number}/timeline?lang=${language}`).then((told) => story.append(...timelineNodes(told)), report);
}
