import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _, ngettext } from "../common/gettext.js";
import { listLanguages } from "../common/switch.js";
import { theme } from "../common/theme.js";
import { statusName } from "./names.js";
import { $, draw, write } from "./page.js";

const MOST_MARKS = 5;

// `link` is "connecting", "live" or "offline". There is no state before the first message.
export function showHeader(state, link) {
  const doing = ["selftest", "dice", "asleep"].includes(state?.activity) && state.activity;
  const status = link === "live" ? doing || state.status : link;
  const time = link === "live" ? clock(state.remaining) : "--:--";
  const alarm = link === "offline" || state?.faults.length ? "⚠ " : "";
  document.body.dataset.status = status;
  document.title = `${alarm}${state?.id ?? "Colocube"} · ${statusName(status)} · ${time}`;
  write($("status"), statusName(status));
  write($("clock"), time);
  listLanguages($("language"));
  $("box-open").hidden = link !== "live" || state.lock !== "released";
  $("offline").hidden = link !== "offline";
  for (const group of document.querySelectorAll("[data-needs-prop]")) group.disabled = link !== "live";
  if (!state) return;
  write($("prop-id"), theme.title ? `${theme.title} · ${state.id}` : state.id);
  draw($("strikes"), [state.strikes, state.max_strikes], () => strikeMarks(state.strikes, state.max_strikes));
}

function strikeMarks(count, most) {
  const mark = (place) => el("i", { class: place < count && "struck" });
  if (most === null) return el("span", { role: "img", "aria-label": _("Strikes: {count}. There is no limit.", { count }) }, mark(0), `${count}/∞`);
  const marks = most > MOST_MARKS ? [mark(0), `${count}/${most}`] : Array.from({ length: most }, (unused, n) => mark(n));
  return el("span", { role: "img", "aria-label": ngettext("{count} of {most} strike", "{count} of {most} strikes", most, { count, most }) }, marks);
}
