import { el } from "../common/dom.js";
import { language } from "../common/language.js";
import { PropView } from "../common/prop.js";
import { command, complain, post } from "./api.js";
import { showMirror } from "./game.js";
import { $, draw, known, playing, t, write } from "./page.js";

const view = new PropView($("small-mirror"));

// While a control is being moved, or its command is on its way, a message must not pull it back.
const busy = new Set();

function control(input, send) {
  input.oninput = () => busy.add(input);
  input.onblur = input.onpointercancel = () => busy.delete(input);
  input.onchange = () => send(input).finally(() => busy.delete(input));
}

control($("mute"), ({ checked }) => command(checked ? "mute" : "unmute"));
control($("ticks"), ({ checked }) => command("set_ticks", { on: checked }));
control($("brightness"), ({ value }) => command("set_brightness", { percent: Number(value) }));
$("brightness").addEventListener("input", ({ target }) => write($("percent"), `${target.value}%`));
$("selftest").onclick = () => command("selftest");
$("dice").onclick = () => command("dice");
$("leave").onclick = () => command("reset");
$("sign-out").onclick = () => post("/api/logout").then(() => location.reload(), complain);
$("qr").ontoggle = showCode;

// The code holds the token, so it is in the page only while someone is looking at it.
function showCode() {
  const code = () => [el("img", { src: "/api/qr.svg", alt: t("qr.alt") }), el("p", { class: "muted" }, t("qr.warning"))];
  draw($("qr-code"), $("qr").open, () => $("qr").open && code());
}

export function showSettings({ state, mirror, selftest, has_token: hasToken }) {
  if (!busy.has($("mute"))) $("mute").checked = state.muted;
  if (!busy.has($("ticks"))) $("ticks").checked = state.ticks;
  if (!busy.has($("brightness"))) $("brightness").value = state.brightness;
  write($("percent"), `${$("brightness").value}%`);
  showMirror(view, mirror);

  const guest = ["selftest", "dice"].includes(state.activity);
  for (const name of ["selftest", "dice"]) {
    $(name).hidden = guest;
    $(name).disabled = playing(state);
  }
  $("leave").hidden = !guest;
  const note = state.activity === "dice" ? "dice" : playing(state) ? "busy" : "free";
  draw($("activity"), [selftest, note], () =>
    selftest ? testStep(selftest) : el("p", { class: "muted" }, t(`activity.${note}`)),
  );
  $("manual").href = `/manual?lang=${language}`;
  $("sign-out").hidden = !hasToken;
  showCode();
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
