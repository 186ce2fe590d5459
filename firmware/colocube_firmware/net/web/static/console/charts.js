import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { t } from "./page.js";

const MOST_BARS = 8;

// A table with a bar behind each figure, so the chart is its own text alternative.
function chart(name, bars) {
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
    el("h2", {}, t(`chart.${name}`)),
    most ? el("table", { class: "chart" }, el("tbody", {}, bars.map(row))) : el("p", { class: "muted" }, t("chart.empty")),
  );
}

function timeBars(solves) {
  if (!solves.length) return [];
  const [first, last] = [solves[0].minute, solves.at(-1).minute];
  const width = Math.ceil((last - first + 1) / MOST_BARS);
  return Array.from({ length: Math.floor((last - first) / width) + 1 }, (_, place) => {
    const from = first + place * width;
    const within = solves.filter(({ minute }) => minute >= from && minute < from + width);
    return { label: t("chart.minutes", { from, to: from + width }), count: within.reduce((sum, { runs }) => sum + runs, 0) };
  });
}

export function charts(summary) {
  const results = Object.entries(summary.results).map(([tone, count]) => ({ label: t(`result.${tone}`), count, tone }));
  const causes = Object.entries(summary.strike_causes)
    .map(([cause, count]) => ({ label: t(`cause.${cause}`), count, tone: "failed" }))
    .sort((a, b) => b.count - a.count);
  return [chart("results", results), chart("times", timeBars(summary.solves_by_minute)), chart("causes", causes)];
}

export function totals({ runs, results, solve_rate: rate, solve_rate_runs: counted, mean_solve_time: mean, hints }) {
  const figures = { runs, rate: rate === null ? "–" : `${Math.round(100 * rate)}%`, mean: mean === null ? "–" : clock(mean), hints };
  return Object.entries(figures).map(([name, figure]) =>
    el(
      "div",
      { class: "card" },
      el("dt", {}, t(`total.${name}`)),
      el("dd", { id: `total-${name}` }, figure),
      name === "rate" && el("dd", { class: "basis" }, t("total.rate.of", { solved: results.solved, counted })),
    ),
  );
}
