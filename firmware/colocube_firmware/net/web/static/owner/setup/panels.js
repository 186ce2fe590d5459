// Lining up the panels. The answers so far are in the address, so the browser's Back takes one back.
import { el, svg } from "../../common/dom.js";
import { call } from "../api.js";
import { hint, save, say, stopShowing, watch } from "./step.js";
import { t } from "./words.js";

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
  const start = page.button(stage === "saved" ? "panels.again" : "panels.start", () => location.assign(ASKING), stage !== "saved");
  if (stage === "saved") page.fill(el("p", { class: "good" }, t("panels.saved")), page.foot(start, page.button("next", page.next, true)));
  else page.fill(stage === "mixed" && el("p", { class: "problem" }, t("panels.mixed")), say("panels.text"), hint("panels.front"), page.foot(page.button("skip", page.next), start));
}

async function ask(page, settings, answers) {
  const link = (key, href) => el("a", { class: "button", href }, t(key));
  const foot = el("div", { class: "foot" }, answers.length > 0 && link("panels.undo", address(answers.slice(0, -1))), link("stop", "#setup/panels"));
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
  const proof = Object.entries(faces ?? {}).map(([name, pixels]) => el("figure", {}, picture(pixels), el("figcaption", {}, t(`face.${name}`))));
  const pictures = el("div", { class: `pictures of-${buttons.length + proof.length}` }, buttons, proof);
  const gone = el("div", { class: "card row", hidden: true }, say("panels.gone"), page.button("panels.showAgain", showPattern, true));
  page.fill(
    el("progress", { value: answers.length + 1, max: of, "aria-label": t("panels.progress") }),
    gone,
    el("p", { class: "question" }, face && el("b", {}, t(`look.${face}`), " "), t(question === "kind" && sessionStorage.formerOrder ? "kind.again" : question)),
    question === "colors" && hint("colors.hint"),
    pictures,
    found && page.button("panels.save", keep, true),
    el("details", {}, el("summary", {}, t(found ? "panels.differs" : "panels.none")), el("div", { class: "stack" }, say(answers.length ? "panels.noneText" : "panels.dark"), answers.length > 0 && link("panels.again", ASKING))),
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

function label(question, name) {
  if (question === "colors") return [...name].map((primary) => t(`primary.${primary}`)).join(t("comma"));
  const [look, corner] = name.split("-");
  return t(`${question}.${look}`, { corner: corner && t(corner) });
}

function picture(pixels) {
  const leds = pixels.match(/.{6}/g).map((rgb, place) => {
    const lit = rgb.match(/../g).map((level) => Number(level !== "00"));
    return svg("rect", { x: (place % SIZE) + 0.08, y: Math.floor(place / SIZE) + 0.08, width: 0.84, height: 0.84, rx: 0.25, fill: COLORS[lit.join("")] });
  });
  return svg("svg", { viewBox: `-0.25 -0.25 ${SIZE + 0.5} ${SIZE + 0.5}`, "aria-hidden": "true" }, leds);
}
