import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _, ngettext } from "../common/gettext.js";
import { resultName } from "./names.js";

const MOST_BARS = 8;

// A table with a bar behind each figure, so the chart is its own text alternative.
function chart(name, title, ...groups) {
  const most = Math.max(0, ...groups.flatMap(({ bars }) => bars.map(({ count }) => count)));
  const row = ({ label, count, tone }) =>
    el(
      "tr",
      { "data-result": tone },
      el("th", { scope: "row" }, label),
      el("td", {}, el("div", {}, el("i", { style: `--share: ${count / most}` }), count)),
    );
  const group = ({ heading, bars }) =>
    el("tbody", {}, heading && el("tr", {}, el("th", { scope: "rowgroup", colspan: 2 }, heading)), bars.map(row));
  return el(
    "section",
    { class: "card", id: `chart-${name}` },
    el("h2", {}, title),
    most ? el("table", { class: "chart" }, groups.map(group)) : el("p", { class: "muted" }, _("Nothing to show yet.")),
  );
}

function timeBars(solves) {
  if (!solves.length) return [];
  const [first, last] = [solves[0].minute, solves.at(-1).minute];
  const width = Math.ceil((last - first + 1) / MOST_BARS);
  return Array.from({ length: Math.floor((last - first) / width) + 1 }, (unused, place) => {
    const from = first + place * width;
    const within = solves.filter(({ minute }) => minute >= from && minute < from + width);
    return { label: _("{from}–{to} min", { from, to: from + width }), count: within.reduce((sum, { runs }) => sum + runs, 0) };
  });
}

function causeBars({ strike_causes, causes }) {
  const bar = ([cause, count]) => ({ label: causes?.[cause] ?? _("Wrong press"), count, tone: "failed" });
  return Object.entries(strike_causes).map(bar).sort((a, b) => b.count - a.count);
}

function moduleBars({ title, played, solved, mean_solve_time: mean }) {
  const bars = [
    { label: _("Played"), count: played },
    { label: _("Solved"), count: solved, tone: "solved" },
  ];
  return { heading: mean === null ? title : _("{title}: {time} on average", { title, time: clock(mean) }), bars };
}

// `names` has each module's title, and what it calls its strikes' causes.
export function charts(summary, names) {
  const results = Object.entries(summary.results).map(([tone, count]) => ({ label: resultName(tone), count, tone }));
  const modules = Object.entries(summary.modules)
    .map(([name, totals]) => ({ ...totals, causes: names[name]?.causes, title: names[name]?.title ?? name }))
    .filter(({ played }) => played);
  const several = modules.length > 1;
  const causes = modules.map((module) => ({ heading: several && module.title, bars: causeBars(module) }));
  return [
    chart("results", _("How runs ended"), { bars: results }),
    chart("times", _("Solve times"), { bars: timeBars(summary.solves_by_minute) }),
    chart("causes", _("Causes of strikes"), ...causes.filter(({ bars }) => bars.length)),
    several && chart("modules", _("Modules"), ...modules.map(moduleBars)),
  ];
}

export function totals({ runs, results, solve_rate: rate, solve_rate_runs: counted, mean_solve_time: mean, hints }) {
  const figures = { runs, rate: rate === null ? "–" : `${Math.round(100 * rate)}%`, mean: mean === null ? "–" : clock(mean), hints };
  const titles = { runs: _("Runs"), rate: _("Solve rate"), mean: _("Mean solve time"), hints: _("Hints given") };
  return Object.entries(figures).map(([name, figure]) =>
    el(
      "div",
      { class: "card" },
      el("dt", {}, titles[name]),
      el("dd", { id: `total-${name}` }, figure),
      name === "rate" &&
        el(
          "dd",
          { class: "basis" },
          ngettext("{solved} of {counted} run", "{solved} of {counted} runs", counted, { solved: results.solved, counted }),
        ),
    ),
  );
}
