// Lining up the panels. The answers so far are in the address, so the browser's Back takes one back.
import { el, svg } from "../../common/dom.js";
import { _, pgettext } from "../../common/gettext.js";
import { call } from "../api.js";
import { faceName, label, questionText, whereToLook } from "./panel_words.js";
import { hint, save, say, stopShowing, watch } from "./step.js";

const ASKING = "#setup/panels/ask";
const SIZE = 8;
// By which of red, green and blue are on. A screen's pure blue is too dark to see on black.
const COLORS = { "000": "#26263a", 100: "#ff3030", "010": "#3dff6e", "001": "#4d7dff", 111: "#ffffff" };

const address = (answers) => [ASKING, ...answers].join("/");

export async function lineUp(page, { settings, more: [stage, ...answers] }) {
  if (stage === "ask") {
    await page.act(() => ask(page, settings, answers))();
    return () => location.hash.startsWith(ASKING) || stopShowing().then(undoTrial);
  }
  const start = page.button(stage === "saved" ? _("Start again") : _("Start lining up"), () => location.assign(ASKING), stage !== "saved");
  if (stage === "saved") page.fill(el("p", { class: "good" }, _("The panels are lined up, and the wiring is saved.")), page.foot(start, page.button(pgettext("first visit", "Next"), page.next, true)));
  else page.fill(stage === "mixed" && el("p", { class: "problem" }, _("The prop has tried both kinds of LED, and is back to its earlier setting. If you saw a mix both times, check the data wire and the ground wire.")), say(_("The cube shows a pattern, and you tap the picture that matches. From that the prop learns how its panels are wired.")), hint(_("The front is the side with the front button. Right and left are yours as you face it.")), page.foot(page.button(pgettext("first visit", "Skip"), page.next), start));
}

async function ask(page, settings, answers) {
  const link = (text, href) => el("a", { class: "button", href }, text);
  const foot = el("div", { class: "foot" }, answers.length > 0 && link(_("Take back my last tap"), address(answers.slice(0, -1))), link(pgettext("first visit", "Stop"), "#setup/panels"));
  const showPattern = () => call("POST", "/api/setup/pattern", { answers });
  page.fill(foot);
  const { question, face, of, choices, faces, settings: found } = await showPattern();

  async function choose({ name, pixel_order }) {
    if (!pixel_order) return location.assign(address([...answers, name]));
    if (sessionStorage.formerOrder) return undoTrial().then(() => location.assign("#setup/panels/mixed"));
    await save({ cube: { pixel_order } });
    sessionStorage.formerOrder = settings.cube.pixel_order;
    await ask(page, settings, answers);
  }

  async function keep() {
    await save(found);
    delete sessionStorage.formerOrder;
    location.replace("#setup/panels/saved");
  }

  const buttons = choices.map((choice) => el("button", { onclick: page.act(() => choose(choice)) }, picture(choice.pixels), label(question, choice.name)));
  const proof = Object.entries(faces ?? {}).map(([name, pixels]) => el("figure", {}, picture(pixels), el("figcaption", {}, faceName(name))));
  const pictures = el("div", { class: `pictures of-${buttons.length + proof.length}` }, buttons, proof);
  const gone = el("div", { class: "card row", hidden: true }, say(_("The pattern is no longer on the cube.")), page.button(_("Show it again"), showPattern, true));
  page.fill(
    el("progress", { value: answers.length + 1, max: of, "aria-label": _("Questions so far") }),
    gone,
    el("p", { class: "question" }, face && el("b", {}, whereToLook(face), " "), question === "kind" && sessionStorage.formerOrder ? _("The prop is now trying another kind of LED. What do you see this time?") : questionText(question)),
    question === "colors" && hint(_("If red and green look alike to you, green is the brighter one.")),
    pictures,
    found && page.button(_("It matches: save this wiring"), keep, true),
    el("details", {}, el("summary", {}, found ? _("It looks different") : _("None of these matches")), el("div", { class: "stack" }, say(answers.length ? _("An earlier tap was probably wrong: take it back, or start again. If a face never lights, check the wires to its panel.") : _("If the cube is dark, check the LEDs' power supply, and that the data wire goes to the first panel's input.")), answers.length > 0 && link(_("Start again"), ASKING))),
    foot,
  );
  watch(pictures, ({ activity }) => (gone.hidden = activity === "lining_up"));
}

// The kind of LED is the one setting that is tried by saving it. Unless the lining up is finished, it is put back.
async function undoTrial() {
  const pixel_order = sessionStorage.formerOrder;
  if (!pixel_order) return;
  await save({ cube: { pixel_order } });
  delete sessionStorage.formerOrder;
}

// A page that closes can't wait for an answer. Past the first question, the owner has seen that the new kind is right.
addEventListener("pagehide", () => {
  if (!sessionStorage.formerOrder || location.hash !== ASKING) return;
  const body = JSON.stringify({ cube: { pixel_order: sessionStorage.formerOrder } });
  fetch("/api/settings?confirm=true", { method: "PATCH", headers: { "Content-Type": "application/json" }, body, keepalive: true });
  delete sessionStorage.formerOrder;
});

function picture(pixels) {
  const leds = pixels.match(/.{6}/g).map((rgb, place) => {
    const lit = rgb.match(/../g).map((level) => Number(level !== "00"));
    return svg("rect", { x: (place % SIZE) + 0.08, y: Math.floor(place / SIZE) + 0.08, width: 0.84, height: 0.84, rx: 0.25, fill: COLORS[lit.join("")] });
  });
  return svg("svg", { viewBox: `-0.25 -0.25 ${SIZE + 0.5} ${SIZE + 0.5}`, "aria-hidden": "true" }, leds);
}
