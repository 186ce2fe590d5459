import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _, inLanguage, ngettext } from "../common/gettext.js";
import { resultName } from "./names.js";

const MOST_BARS = 8;

// A table with a bar behind each figure, so the chart is its own text alternative.
function chart(name, title, bars) {
  const most = Math.max(0, ...bars.map(({ count }) => count));
  const row = ({ label, count, tone }) =>
    el(
      "tr",
      { "data-result": tone },
      el("th", { scope: "row" }, label),
      el("td", {}, el("div", {}, el("i", { style: `--share: ${count / most}` }), count)),
    );
  return el(
    "section",
    { class: "card", id: `chart-${name}` },
    el("h2", {}, title),
    most ? el("table", { class: "chart" }, el("tbody", {}, bars.map(row))) : el("p", { class: "muted" }, _("Nothing to show yet.")),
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

// Causes that modules call by one name share a bar.
function causeBars(modules, causeNames) {
  const counts = new Map();
  for (const [module, { strike_causes }] of Object.entries(modules)) {
    for (const [cause, count] of Object.entries(strike_causes)) {
      const label = inLanguage(causeNames[module]?.[cause]) ?? _("Wrong press");
      counts.set(label, count + (counts.get(label) ?? 0));
    }
  }
  return [...counts].map(([label, count]) => ({ label, count, tone: "failed" })).sort((a, b) => b.count - a.count);
}

export function charts(summary, causeNames) {
  const results = Object.entries(summary.results).map(([tone, count]) => ({ label: resultName(tone), count, tone }));
  return [
    chart("results", _("How runs ended"), results),
    chart("times", _("Solve times"), timeBars(summary.solves_by_minute)),
    chart("causes", _("Causes of strikes"), causeBars(summary.modules, causeNames)),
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
