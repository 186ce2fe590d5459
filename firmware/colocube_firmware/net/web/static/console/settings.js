import { el } from "../common/dom.js";
import { PropView } from "../common/prop.js";
import { command } from "./api.js";
import { showMirror } from "./game.js";
import { $, asleep, draw, known, playing, t, write } from "./page.js";
import { onTap } from "./taps.js";

const view = new PropView($("small-mirror"));

// While a control is being moved, or its command is on its way, a message must not pull it back.
const busy = new Set();

function control(input, send) {
  input.oninput = () => busy.add(input);
  input.onblur = input.onpointercancel = () => busy.delete(input);
  input.onchange = () => send(input).finally(() => busy.delete(input));
}

control($("mute"), ({ checked }) => command(checked ? "mute" : "unmute", {}, t("mute")));
control($("ticks"), ({ checked }) => command("set_ticks", { on: checked }, t("ticks")));
control($("brightness"), ({ value }) => command("set_brightness", { percent: Number(value) }, t("brightness")));
$("brightness").addEventListener("input", ({ target }) => write($("percent"), `${target.value}%`));
for (const name of ["selftest", "dice", "sleep"]) onTap($(name), () => command(name));
onTap($("leave"), () => command("reset", {}, t("leave")));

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
  draw($("activity"), [selftest, note], () =>
    selftest ? testStep(selftest) : el("p", { class: "muted" }, t(`activity.${note}`)),
  );
}

function testStep({ step, number, of, expect, fix, problems }) {
  const english = (text) => el("span", { lang: "en" }, text);
  const kind = `selftest.${step.split(" ").pop()}`;
  return [
    el("h3", {}, t("selftest.step", { number, of }), ": ", english(step)),
    el("progress", { value: number, max: of, "aria-hidden": "true" }),
    el("p", {}, t(known(kind) ? kind : "selftest.color")),
    el("p", {}, english(expect)),
    fix && el("dl", {}, el("dt", {}, t("selftest.fix")), el("dd", { class: "muted" }, english(fix))),
    problems.map((problem) => el("p", { class: "notice bad" }, english(problem))),
  ];
}
