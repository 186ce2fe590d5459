import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { partName } from "../common/parts.js";
import { complain, post } from "./api.js";
import { askDuringARun, askFirst } from "./controls.js";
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

function remedy(name, ask = askDuringARun) {
  const button = el("button", {}, actionName(name));
  onTap(button, () => ask(name));
  return button;
}

function printed() {
  const button = el("button", {}, _("I have printed the new pages"));
  onTap(button, () => post("/api/book/printed").catch(complain));
  return button;
}

const remedies = (...buttons) => el("fieldset", { class: "row", "data-needs-prop": true }, buttons);

// The faults that wait for the game master's answer.
const QUESTIONS = {
  saved_lock: () => [
    _(
      "The puzzle was solved or the box was open when the prop last saved, but a reset may have been lost since. The lock stays closed, and the room is not told. If the team has earned it, force a solve or open the lock. If not, reset the prop.",
    ),
    remedies(remedy("solve", askFirst), remedy("unlock"), remedy("reset")),
  ],
  book: () => [
    _(
      "The prop had the sample code book, which anyone can look up, and now has one of its own. Pages printed from the sample no longer fit Lookup and Signal. Print them again on the owner's pages, under Story and sound.",
    ),
    remedies(printed()),
  ],
};

function fault({ part, code, message }) {
  const name = partName(part) ?? part;
  const detail = QUESTIONS[part]?.() ?? el("span", {}, message);
  return el("div", { class: "notice bad" }, el("strong", {}, code && el("code", {}, code), " ", _("Fault: {part}", { part: name })), detail);
}
