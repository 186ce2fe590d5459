import { two } from "../common/clock.js";
import { el, svg } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { halfName } from "./names.js";
import { $, draw, write } from "./page.js";

const SECONDS = [...Array(60).keys()];
const RINGS = { front: [84, 111], back: [114, 141] };
// Each outcome has a shape as well as a colour.
const MARKS = {
  w: "M-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0",
  l: "M-3-2.5h6l-3 5.5z",
  t: "M-3-2.6h6v1.8h-6zM-3 .8h6v1.8h-6z",
  s: "M-3.4-2l1.4-1.4 2 2 2-2 1.4 1.4-2 2 2 2-1.4 1.4-2-2-2 2-1.4-1.4 2-2z",
  i: "",
};

function point(second, radius) {
  const angle = (second * Math.PI) / 30;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)].map((value) => value.toFixed(2));
}

const wedge = (inner, outer) =>
  `M${point(-0.44, inner)}L${point(-0.44, outer)}L${point(0.44, outer)}L${point(0.44, inner)}z`;
const turned = (second) => `rotate(${6 * second})`;
const outcomeOf = (dial, half, second) => dial[(half === "back" ? 60 : 0) + second];

// Where there is no winning or losing by choice, a press is the right one, or it is not.
let rightOrWrong = false;
const outcomes = () => (rightOrWrong ? ["w", "i", "s"] : Object.keys(MARKS));
const outcomeName = (outcome) =>
  ({
    w: rightOrWrong ? pgettext("correct", "Right") : _("Win"),
    l: _("Lose"),
    t: _("Tie"),
    i: _("Ignored"),
    s: _("Strike"),
  })[outcome];

const cells = svg("g");
const target = svg("path", { class: "target" });
const hand = svg("path", { class: "hand", d: `${wedge(82, 143)}M0-80l-7 13h14z` });
const middle = [svg("text", { class: "second", y: 2 }), svg("text", { y: 26 }), svg("text", { y: 44 })];
const numerals = SECONDS.filter((second) => second % 5 === 0).map((second) => {
  const [x, y] = point(second, 155);
  return svg("text", { x, y, dy: "0.35em" }, two(second));
});
const face = svg("svg", { viewBox: "-168 -168 336 336", role: "img" }, cells, numerals, target, hand, middle);
$("dial").append(face);

export function showDial({ state, coach, module }, live) {
  $("dial-card").hidden = !coach || !live || !module.dial;
  if ($("dial-card").hidden) return;
  const { dial, answer } = coach;
  rightOrWrong = !coach.has_choices;
  $("dial-card").classList.toggle("right-or-wrong", rightOrWrong);
  face.setAttribute("aria-label", _("A dial of the 60 seconds for each button. The table below has the same facts."));
  draw(cells, [dial, rightOrWrong], () => Object.keys(RINGS).map((half) => SECONDS.map((second) => cell(dial, half, second))));
  draw($("legend"), rightOrWrong, () => outcomes().map(legend));
  draw($("dial-rows"), [dial, rightOrWrong], () => dialRows(dial));

  hand.setAttribute("transform", turned(state.remaining % 60));
  write(middle[0], `:${two(state.remaining % 60)}`);
  write(middle[1], _("outer: {half}", { half: _("BACK") }));
  write(middle[2], _("inner: {half}", { half: _("FRONT") }));
  const [inner, outer] = RINGS[answer.half] ?? [];
  target.setAttribute("d", answer.kind === "press" ? wedge(inner - 1, outer + 1) : "");
  target.setAttribute("transform", turned(answer.second ?? 0));
}

function cell(dial, half, second) {
  const [inner, outer] = RINGS[half];
  const outcome = outcomeOf(dial, half, second);
  return svg(
    "g",
    { "data-outcome": outcome },
    svg("title", {}, `${halfName(half)} :${two(second)} – ${outcomeName(outcome)}`),
    svg("path", { d: wedge(inner, outer), transform: turned(second) }),
    svg("path", { class: "mark", d: MARKS[outcome], transform: `translate(${point(second, (inner + outer) / 2)})` }),
  );
}

function legend(outcome) {
  const swatch = svg(
    "svg",
    { viewBox: "-6 -6 12 12", "data-outcome": outcome, "aria-hidden": "true" },
    svg("rect", { x: -6, y: -6, width: 12, height: 12, rx: 3 }),
    svg("path", { class: "mark", d: MARKS[outcome] }),
  );
  return el("li", {}, swatch, outcomeName(outcome));
}

function dialRows(dial) {
  const halves = Object.keys(RINGS);
  const row = (outcome) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, outcomeName(outcome)),
      halves.map((half) => el("td", {}, ranges(SECONDS.filter((s) => outcomeOf(dial, half, s) === outcome)))),
    );
  return [
    el("thead", {}, el("tr", {}, [_("Result"), ...halves.map(halfName)].map((name) => el("th", { scope: "col" }, name)))),
    el("tbody", {}, outcomes().map(row)),
  ];
}

function ranges(seconds) {
  const firsts = seconds.filter((second) => !seconds.includes(second - 1));
  const lasts = seconds.filter((second) => !seconds.includes(second + 1));
  const range = (first, place) => (first === lasts[place] ? two(first) : `${two(first)}–${two(lasts[place])}`);
  return firsts.map(range).join(", ") || "–";
}
