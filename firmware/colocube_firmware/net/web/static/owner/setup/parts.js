// The self-test, with each of its steps in words.
import { el } from "../../common/dom.js";
import { _, listed, pgettext } from "../../common/gettext.js";
import { call } from "../api.js";
import { hint, option, save, say, stopShowing, watch } from "./step.js";
import { roomWires } from "./wires.js";
import { withLinks } from "../keys.js";

export function checkParts(page, { setup, settings }) {
  let seen;
  // Steps pass too quickly for their fixes to be read, so those wait for the end. Several steps share one.
  const fixes = new Map();

  const bodies = { panels: _("Five LED panels"), budget: _("One panel on top, and an LED strip") };
  const wires = roomWires(setup, settings);
  const length = el("input", { type: "number", required: true, min: 0, max: 1000, value: settings.cube.strip_length });
  const strip = el("label", { class: "row" }, _("LEDs in the strip"), length);
  const body = () => form.elements.body.value;
  const showStrip = () => (strip.hidden = length.disabled = body() !== "budget");
  const saveBody = () => save({ cube: { body: body(), ...(strip.hidden ? {} : { strip_length: length.valueAsNumber }) }, ...wires.changes() });

  async function begin() {
    await saveBody();
    await call("POST", "/api/commands/selftest", {});
    seen = null;
  }

  const form = el(
    "form",
    { class: "stack", oninput: showStrip, onsubmit: page.act(begin) },
    el("div", { class: "options", role: "radiogroup", "aria-label": _("Which cube did you build?") }, Object.entries(bodies).map(([name, title]) => option("body", name, name === settings.cube.body, title))),
    strip,
    wires.node,
    say(_("The prop tries its lights, countdown and buzzer in about two minutes, and then asks you to press each button. Stand by it: this page says what should happen.")),
    page.foot(page.button(pgettext("first visit", "Skip"), () => form.reportValidity() && saveBody().then(page.next)), el("button", { class: "primary" }, _("Start the check"))),
  );
  const step = el("div", { class: "card stack", "aria-live": "polite" });

  function follow({ selftest }) {
    if (selftest && selftest.number !== seen?.number) {
      const { step: name, fix } = selftest.text;
      if (fix) fixes.set(fix, new Set(fixes.get(fix)).add(name));
      step.replaceChildren(...told(selftest).flat().filter(Boolean));
      if (selftest.done) page.fill(step, hint(_("The prop can't see its lights or hear its buzzer. Only you can judge those.")), advice(fixes), page.foot(page.button(_("Check again"), begin), page.button(pgettext("first visit", "Next"), page.next, true)));
      else if (!seen || seen.done) page.fill(step, hint(_("The prop's front button skips ahead, and its back button goes back.")), hint(_("If the cube's pictures are misplaced, turned or in the wrong colours, carry on. The next step puts that right.")), page.foot(page.button(pgettext("first visit", "Stop"), stopShowing)));
      seen = selftest;
    } else if (!selftest && seen && !seen.done) {
      seen = null;
      page.fill(el("p", { class: "problem" }, _("The check was stopped before its end.")), advice(fixes), form);
    }
  }

  page.fill(say(_("Which cube did you build?")), form);
  showStrip();
  watch(page.node, follow);
  // Changing the page's language leaves and comes back at once.
  return () => seen && location.hash !== "#setup/parts" && stopShowing();
}

function told({ number, of, done, text }) {
  const { step, expect, problems } = text;
  return [
    el("h3", {}, `${number}/${of} `, capital(step)),
    el("progress", { value: number, max: of, "aria-hidden": "true" }),
    el("p", { class: done && (problems.length ? "problem" : "good") }, expect),
    problems.map((problem) => el("p", { class: "problem" }, withLinks(problem))),
  ];
}

function advice(fixes) {
  const lines = [...fixes].map(([fix, steps]) => el("p", {}, el("b", {}, capital(listed([...steps]))), el("br"), withLinks(fix)));
  return el("details", {}, el("summary", {}, _("Something looked or sounded wrong")), el("div", { class: "stack" }, lines));
}

const capital = (text) => text[0].toUpperCase() + text.slice(1);
