import { el } from "../common/dom.js";
import { _, language, speak } from "../common/gettext.js";
import { strikeRules } from "../common/levels.js";
import { connect } from "../common/live.js";
import { LedCube, SevenSegment } from "../common/prop.js";
import { wireButtons } from "./buttons.js";
import { Buzzer } from "./buzzer.js";
import { DicePanel } from "./dice.js";
import { LevelChoice } from "./levels.js";
import { Speaker } from "./speaker.js";
import { stepOf, steps } from "./steps.js";

const byId = (id) => document.getElementById(id);
const cube = new LedCube(byId("cube"));
const display = new SevenSegment(byId("display"));
const buzzer = new Buzzer();
const speaker = new Speaker();
const choice = new LevelChoice(command);
const dice = new DicePanel(document.querySelector(".guide"), byId("new-run").parentElement, command);
let shown, contactsShown;
const TURNED_MS = 15_000;
let turns = 0;
let turningBack;

// If the prop is gone, the feed says so.
function post(path, body = {}) {
  return fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }).catch(() => {});
}

function command(name, body) {
  return post(`/api/commands/${name}`, body);
}

function showStep([heading, how]) {
  if (byId("step").textContent !== heading) byId("step").textContent = heading;
  if (byId("how").textContent !== how) byId("how").textContent = how;
}

// With no limit there is nothing to count up to, so the number stands alone.
function pips(count, of) {
  if (of === null) return `${count}`;
  const told = _("{count} of {of}", { count, of });
  const all = Array.from({ length: of }, (unused, index) => el("i", { class: index < count && "on" }));
  return el("div", { class: "pips", role: "img", "aria-label": told }, all);
}

const tally = ({ title, score, of }) => el("div", { class: "tally" }, el("dt", {}, title), el("dd", {}, pips(score, of)));

function showScore({ state, lock, has_menu, may_skip, last_strike, book_mark, module }, level) {
  const score = JSON.stringify([{ ...state, remaining: 0, remaining_ms: 0, elapsed: 0 }, lock, has_menu, may_skip, last_strike, book_mark, module, level, language]);
  if (score === shown) return;
  shown = score;
  for (const old of document.querySelectorAll(".tally")) old.remove();
  byId("score").prepend(...(module ?? level.modules[0]).score.map(tally));
  byId("strikes").replaceChildren(pips(state.strikes, level.strikes));
  const book = level.uses_book && _("The manual must show code book {mark} at its foot.", { mark: book_mark });
  const notes = [
    module?.in_play,
    last_strike,
    state.strikes > 0 && _("A dot on the clock is a strike."),
    book,
    ...strikeRules(level),
    may_skip && _("To skip this result, wait a moment and press either button."),
    has_menu && state.activity === "idle" && _("Hold both buttons for 5 s to open the operator's menu."),
  ];
  byId("notes").replaceChildren(...notes.filter(Boolean).map((line) => el("span", {}, line)));
  byId("wake").hidden = state.activity !== "asleep";
  byId("lock").parentElement.hidden = !lock;
  byId("lock").textContent = { locked: _("Locked"), released: _("Open") }[lock] ?? "";
  byId("faults").replaceChildren(...state.faults.map((fault) => el("li", {}, fault.message)));
}

function showContacts(inputs) {
  const contacts = JSON.stringify([inputs, language]);
  if (contacts === contactsShown) return;
  contactsShown = contacts;
  const label = (pin) => ({ wake: _("Close the wake contact (pin {pin})", { pin }), reset: _("Turn the reset key (pin {pin})", { pin }) });
  const contact = ([name, pin]) => el("button", { onclick: () => post(`/sim/input/${name}`) }, label(pin)[name]);
  byId("contacts").replaceChildren(...Object.entries(inputs).map(contact));
  byId("contacts").hidden = !byId("contacts").children.length;
}

// The light that the sides throw on the lid.
function glow(pixels) {
  const sides = pixels.match(/../g).slice(64 * 3).map((level) => parseInt(level, 16));
  const mean = (channel) => (3 * sides.reduce((sum, level, at) => sum + (at % 3 === channel) * level, 0)) / sides.length;
  return `rgb(${[0, 1, 2].map((channel) => Math.round(1.4 * mean(channel))).join(" ")})`;
}

speak();
const prop = connect("/sim/live", {
  async onMessage(message) {
    await speak(message.language);
    cube.show(message.prop);
    display.show(message.prop.digits);
    document.querySelector(".lid").style.setProperty("--glow", glow(message.prop.pixels));
    buzzer.play(message.tones, message.now);
    speaker.play(message.sound);
    choice.follow(message);
    dice.follow(message);
    showStep(stepOf(message, choice.level));
    byId("step").classList.toggle("warning", message.view?.gives_up_in !== undefined);
    showScore(message, choice.level);
    showContacts(message.inputs);
  },
  onStatus(live) {
    document.body.classList.toggle("offline", !live);
    if (live) return;
    buzzer.silence();
    speaker.silence();
    showStep(steps().offline);
  },
});

wireButtons(prop.send);
for (const type of ["pointerdown", "pointerup", "keydown"]) addEventListener(type, () => [buzzer, speaker].forEach((each) => each.wake()), true);

// It turns back by itself, since the arrows on its top are read from the front.
function turnCube() {
  const show = (count) => byId("cube").style.setProperty("--turns", (turns = count));
  show(turns + 1);
  clearTimeout(turningBack);
  turningBack = setTimeout(() => show(4 * Math.round(turns / 4)), TURNED_MS);
}
for (const id of ["turn", "cube"]) byId(id).addEventListener("click", turnCube);
byId("mute").addEventListener("click", () => {
  buzzer.muted = speaker.muted = !buzzer.muted;
  buzzer.silence();
  speaker.silence();
  byId("mute").setAttribute("aria-pressed", buzzer.muted);
});
byId("new-run").addEventListener("click", async () => {
  const level = choice.level?.name;
  choice.restarting();
  await command("reset");
  await command("start", { level });
});
byId("wake").addEventListener("click", () => command("wake"));
