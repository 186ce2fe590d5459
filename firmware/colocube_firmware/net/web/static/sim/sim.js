import { el } from "../common/dom.js";
import { speak } from "../common/language.js";
import { connect } from "../common/live.js";
import { LedCube, SevenSegment } from "../common/prop.js";
import { wireButtons } from "./buttons.js";
import { Buzzer } from "./buzzer.js";
import { words } from "./words.js";

const byId = (id) => document.getElementById(id);
const cube = new LedCube(byId("cube"));
const display = new SevenSegment(byId("display"));
const buzzer = new Buzzer();
let shown;
let turns = 0;

function stepOf({ state, start_on_press }) {
  if (state.activity !== "idle" && state.activity in words.steps) return state.activity;
  if (state.status === "idle") return start_on_press ? "idle" : "waiting";
  return state.status === "running" ? state.phase : state.status;
}

function showStep(step) {
  const [heading, how] = words.steps[step];
  if (byId("how").textContent === how && byId("step").textContent === heading) return;
  byId("step").textContent = heading;
  byId("how").textContent = how;
}

function showPips(id, count, of) {
  const pips = Array.from({ length: of }, (_, index) => el("i", { class: index < count && "on" }));
  byId(id).replaceChildren(el("div", { class: "pips", role: "img", "aria-label": words.count(count, of) }, pips));
}

function showScore({ state, lock }) {
  const score = JSON.stringify([{ ...state, remaining: 0, remaining_ms: 0, elapsed: 0 }, lock]);
  if (score === shown) return;
  shown = score;
  showPips("wins", state.player_wins, state.wins_needed);
  showPips("losses", state.opponent_wins, state.wins_needed);
  showPips("strikes", state.strikes, state.max_strikes);
  byId("lock").parentElement.hidden = !lock;
  byId("lock").textContent = words[lock] ?? "";
  byId("faults").replaceChildren(...state.faults.map((fault) => el("li", {}, fault.message)));
}

// The light that the sides throw on the lid.
function glow(pixels) {
  const sides = pixels.match(/../g).slice(64 * 3).map((level) => parseInt(level, 16));
  const mean = (channel) => (3 * sides.reduce((sum, level, at) => sum + (at % 3 === channel) * level, 0)) / sides.length;
  return `rgb(${[0, 1, 2].map((channel) => Math.round(1.4 * mean(channel))).join(" ")})`;
}

speak(words);
const prop = connect("/sim/live", {
  onMessage(message) {
    speak(words, message.language);
    cube.show(message.prop);
    display.show(message.prop.digits);
    document.querySelector(".lid").style.setProperty("--glow", glow(message.prop.pixels));
    buzzer.play(message.tones, message.now);
    showStep(stepOf(message));
    showScore(message);
  },
  onStatus(live) {
    document.body.classList.toggle("offline", !live);
    if (live) return;
    buzzer.silence();
    showStep("offline");
  },
});

wireButtons(prop.send);
for (const type of ["pointerdown", "pointerup", "keydown"]) addEventListener(type, () => buzzer.wake(), true);

byId("turn").addEventListener("click", () => byId("cube").style.setProperty("--turns", ++turns));
byId("mute").addEventListener("click", () => {
  buzzer.muted = !buzzer.muted;
  buzzer.silence();
  byId("mute").setAttribute("aria-pressed", buzzer.muted);
});
byId("new-run").addEventListener("click", async () => {
  for (const name of ["reset", "start"]) await fetch(`/api/commands/${name}`, { method: "POST" });
});
