// How often luck wins each level, and how long a simulated team takes.
import { el } from "../common/dom.js";
import { _, language } from "../common/gettext.js";
import { ask } from "./api.js";
import { levelName } from "./levels.js";
import { $, draw } from "./page.js";

const PATIENCE_MS = 120000; // a small Pi plays thousands of runs for this
const RETRY_MS = 5000;

let askedFor, found;

export const forgetOdds = () => (askedFor = null);

function row({ level, text, warning }) {
  return el(
    "li",
    {},
    el("strong", {}, levelName(level)),
    el("p", { class: "muted" }, text),
    warning && el("p", { class: "notice warn" }, warning),
  );
}

const show = () => draw($("odds"), found, () => found?.map(row) ?? el("li", { class: "muted" }, _("Playing some simulated runs…")));

// It is work for the prop, so it is asked only for a tab that is open.
export function showOdds({ settings, upcoming }, wanted) {
  const key = JSON.stringify([language, settings.revision, upcoming.level]);
  if (wanted && key !== askedFor) {
    [askedFor, found] = [key, null];
    ask("/api/console/odds", { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
      (levels) => {
        if (key === askedFor) found = levels;
        show();
      },
      () => setTimeout(forgetOdds, RETRY_MS),
    );
  }
  show();
}
