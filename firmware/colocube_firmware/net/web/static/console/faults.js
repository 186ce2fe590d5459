import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { partName } from "../common/parts.js";
import { askDuringARun } from "./controls.js";
import { actionName } from "./names.js";
import { $, draw, write } from "./page.js";
import { onTap } from "./taps.js";

$("fault-flag").onclick = () => $("faults").scrollIntoView({ block: "center" });

export function showFaults({ faults }, tab) {
  // On the Live tab they go under the controls, which a new fault must not push from under a finger.
  const place = $(tab === "live" ? "under-controls" : "above-tabs");
  if ($("faults").parentElement !== place) place.append($("faults"));
  draw($("faults"), faults, () => faults.map(fault));
  $("fault-flag").hidden = !faults.length;
  write($("fault-flag"), _("⚠ Fault"));
}

function remedy(name) {
  const button = el("button", {}, actionName(name));
  onTap(button, () => askDuringARun(name));
  return button;
}

function fault({ part, code, message }) {
  const name = partName(part) ?? part;
  const detail =
    part === "saved_lock"
      ? [
          _(
            "The box was open when the prop last saved, but a reset may have been lost since, so the lock stays closed. Open it if the team has solved the puzzle. If not, reset the prop.",
          ),
          el("fieldset", { class: "row", "data-needs-prop": true }, ["unlock", "reset"].map(remedy)),
        ]
      : el("span", { lang: "en" }, message);
  return el("div", { class: "notice bad" }, el("strong", {}, code && el("code", {}, code), " ", _("Fault: {part}", { part: name })), detail);
}
