import { el } from "../common/dom.js";
import { askDuringARun } from "./controls.js";
import { $, draw, known, t, write } from "./page.js";
import { onTap } from "./taps.js";

$("fault-flag").onclick = () => $("faults").scrollIntoView({ block: "center" });

export function showFaults({ faults }, tab) {
  // On the Live tab they go under the controls, which a new fault must not push from under a finger.
  const place = $(tab === "live" ? "under-controls" : "above-tabs");
  if ($("faults").parentElement !== place) place.append($("faults"));
  draw($("faults"), faults, () => faults.map(fault));
  $("fault-flag").hidden = !faults.length;
  write($("fault-flag"), t("fault.flag"));
}

function remedy(name) {
  const button = el("button", {}, t(name));
  onTap(button, () => askDuringARun(name));
  return button;
}

function fault({ part, code, message }) {
  const name = known(`part.${part}`) ? t(`part.${part}`) : part;
  const detail =
    part === "saved_lock"
      ? [t("saved_lock"), el("fieldset", { class: "row", "data-needs-prop": true }, ["unlock", "reset"].map(remedy))]
      : el("span", { lang: "en" }, message);
  return el("div", { class: "notice bad" }, el("strong", {}, code && el("code", {}, code), " ", t("fault", { part: name })), detail);
}
