import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { language, otherLanguage } from "../common/language.js";
import { $, draw, known, t, write } from "./page.js";

const MOST_MARKS = 5;

// `link` is "connecting", "live" or "offline". There is no state before the first message.
export function showHeader(state, link) {
  const guest = ["selftest", "dice"].includes(state?.activity) && state.activity;
  const status = link === "live" ? guest || state.status : link;
  const time = link === "live" ? clock(state.remaining) : "--:--";
  const alarm = link === "offline" || state?.faults.length ? "⚠ " : "";
  document.body.dataset.status = status;
  document.title = `${alarm}${state?.id ?? "Colocube"} · ${t(`status.${status}`)} · ${time}`;
  write($("status"), t(`status.${status}`));
  write($("clock"), time);
  write($("language"), language === "en" ? "日本語" : "EN");
  $("language").lang = otherLanguage();
  $("offline").hidden = link !== "offline";
  for (const group of document.querySelectorAll("[data-needs-prop]")) group.disabled = link !== "live";
  if (!state) return;
  write($("prop-id"), state.id);
  draw($("strikes"), [state.strikes, state.max_strikes], () => strikeMarks(state.strikes, state.max_strikes));
  draw($("faults"), state.faults, () => state.faults.map(fault));
}

function strikeMarks(count, most) {
  const mark = (place) => el("i", { class: place < count && "struck" });
  const marks = most > MOST_MARKS ? [mark(0), `${count}/${most}`] : Array.from({ length: most }, (_, n) => mark(n));
  return el("span", { role: "img", "aria-label": t("strikes", { count, most }) }, marks);
}

function fault({ part, code, message }) {
  const name = known(`part.${part}`) ? t(`part.${part}`) : part;
  return el(
    "p",
    { class: "notice bad" },
    el("strong", {}, code && el("code", {}, code), " ", t("fault", { part: name })),
    el("span", { lang: "en" }, message),
  );
}
