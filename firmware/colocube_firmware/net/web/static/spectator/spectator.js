import { credit, gameTitle } from "../common/credit.js";
import { el } from "../common/dom.js";
import { language, speak } from "../common/gettext.js";
import { connect } from "../common/live.js";
import { LedCube, PropView, SevenSegment } from "../common/prop.js";
import { followTheme, theme } from "../common/theme.js";
import { fitTheme } from "./fit.js";
import { showMessage } from "./message.js";
import { bestTimes, fitBestTimes, footnote, invitation, lastPress, levelCards, runStatus, spotsInPlay } from "./panels.js";

const FEW_LEVELS = 4;

const part = (id) => document.getElementById(id);
const prop = new PropView(part("prop"));
const clock = new SevenSegment(part("clock"));
const stage = el("div", { class: "prop-stage" });
const leds = new LedCube(stage);
const scripts = new Map();
const drawn = new Map();
let latest, diceTable;

// The feed runs at the animation's rate; a panel is rebuilt only when its own facts change.
function changed(id, facts) {
  const key = JSON.stringify([language, facts]);
  return drawn.get(id) !== key && drawn.set(id, key);
}

function draw(id, panel, facts) {
  if (!changed(id, facts)) return false;
  part(id).replaceChildren(...panel(facts).filter(Boolean));
  if (theme.title || theme.story || theme.success || theme.failure) queueMicrotask(fitTheme);
  return true;
}

function show(message) {
  const { activity, view, mirror, run, levels, dice, best, lockout, may_skip, start_on_press } = (latest = message);
  if (changed("title", null)) {
    document.title = part("title").textContent = theme.title || gameTitle();
    document.querySelector("footer").textContent = credit();
  }
  showMessage(message.said);
  const scene = activity === "puzzle" ? "game" : activity === "dice" && diceTable ? "dice" : "lobby";
  for (const id of ["lobby", "game", "dice"]) part(id).hidden = id !== scene;
  document.documentElement.dataset.scene = scene;

  if (scene === "game") {
    clock.show(mirror.digits);
    const givesUpIn = view && "gives_up_in" in view ? view.gives_up_in : null;
    draw("status", runStatus, { run, lockout, givesUpIn });
    draw("footnote", footnote, { run, givesUpIn, may_skip });
    draw("in-play", (facts) => spotsInPlay(facts, stage), { spots: run.spots, status: run.status });
    part("in-play").classList.toggle("explained", run.spots.some(({ kind }) => kind === "text"));
    if (stage.isConnected) leds.show(mirror);
    const script = run.recap && run.recap.script && scriptAt(run.recap.script.path);
    draw("last-round", (facts) => lastPress(facts, script), { recap: run.recap, no_recap: run.no_recap, loaded: Boolean(script) });
  } else if (scene === "dice") {
    if (changed("dice", view)) diceTable.render(part("dice"), view);
  } else {
    prop.show(mirror);
    draw("invitation", invitation, { activity, start_on_press, levels });
    part("invitation").classList.toggle("with-story", activity === "idle" && Boolean(theme.story));
    part("levels").hidden = activity === "asleep";
    draw("levels", levelCards, { levels, dice, choice: activity === "levels" ? view.choice : null });
    part("levels").classList.toggle("many", part("levels").children.length > FEW_LEVELS);
  }
  if (draw("best", bestTimes, { levels, best, screen: [innerWidth, innerHeight] })) fitBestTimes(part("best"));
  if (activity === "dice" && !diceTable) loadDice();
}

// Until a kit's script has loaded, the recap goes without its part.
function scriptAt(path) {
  if (!scripts.has(path)) {
    scripts.set(path, null);
    import(`../kits/${path}`).then((script) => scripts.set(path, script) && show(latest));
  }
  return scripts.get(path);
}

// Until it has loaded, the lobby mirrors the cube.
async function loadDice() {
  diceTable = await import("./dice.js");
  show(latest);
}

speak();
followTheme(() => {
  drawn.clear();
  if (latest) show(latest);
});
connect("/spectator/live", {
  onMessage: (message) => speak(null, message.language).then(() => show(message)),
  onStatus(live) {
    part("offline").hidden = live;
    document.body.classList.toggle("offline", !live);
  },
});
