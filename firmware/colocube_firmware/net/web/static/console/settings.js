import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { PropView } from "../common/prop.js";
import { command } from "./api.js";
import { showMirror } from "./game.js";
import { $, asleep, draw, playing, write } from "./page.js";
import { onTap } from "./taps.js";

const view = new PropView($("small-mirror"));

// While a control is being moved, or its command is on its way, a message must not pull it back.
const busy = new Set();

function control(input, send) {
  input.oninput = () => busy.add(input);
  input.onblur = input.onpointercancel = () => busy.delete(input);
  input.onchange = () => send(input).finally(() => busy.delete(input));
}

control($("mute"), ({ checked }) => command(checked ? "mute" : "unmute", {}, _("Mute")));
control($("ticks"), ({ checked }) => command("set_ticks", { on: checked }, _("Ticking")));
control($("brightness"), ({ value }) => command("set_brightness", { percent: Number(value) }, _("Brightness")));
$("brightness").addEventListener("input", ({ target }) => write($("percent"), `${target.value}%`));
for (const name of ["selftest", "dice", "sleep"]) onTap($(name), () => command(name));
onTap($("leave"), () => command("reset", {}, _("Back to the puzzle")));

export function showSettings({ state, mirror, selftest, settings }) {
  if (!busy.has($("mute"))) $("mute").checked = state.muted;
  if (!busy.has($("ticks"))) $("ticks").checked = state.ticks;
  if (!busy.has($("brightness"))) $("brightness").value = state.brightness;
  write($("percent"), `${$("brightness").value}%`);
  showMirror(view, mirror);

  const guest = ["selftest", "dice"].includes(state.activity);
  $("dice").hidden = !settings.dice;
  for (const name of ["selftest", "dice"]) $(name).disabled = guest || playing(state);
  $("sleep").disabled = state.status !== "idle" || asleep(state);
  $("leave").disabled = !guest;
  const note = state.activity === "dice" ? "dice" : playing(state) ? "busy" : "free";
  draw($("activity"), [selftest, note, settings.owner], () =>
    selftest ? testStep(selftest, settings.owner ? withLinks(selftest.labels) : String) : el("p", { class: "muted" }, activityNote(note)),
  );
}

const activityNote = (note) =>
  ({
    free: _("The self-test walks through every face, segment, tone and button."),
    busy: _("These wait until the run is over."),
    dice: _("The dice table is open on the prop."),
  })[note];

const withLinks = (labels) => (text) =>
  text.split(/([a-z]+\.[a-z_]+)/).map((piece, n) => (n % 2 && labels[piece] ? el("a", { href: `/owner#settings/${piece}`, target: "_blank" }, labels[piece].join(" › ")) : piece));

function testStep({ number, of, text }, shown) {
  const { step, expect, fix, problems } = text;
  return [
    el("h3", {}, _("Step {number} of {of}: {step}", { number, of, step })),
    el("progress", { value: number, max: of, "aria-hidden": "true" }),
    el("p", {}, expect),
    fix && el("dl", {}, el("dt", {}, _("What to check")), el("dd", { class: "muted" }, shown(fix))),
    problems.map((problem) => el("p", { class: "notice bad" }, shown(problem))),
  ];
}
