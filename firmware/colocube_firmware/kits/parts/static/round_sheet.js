// Checks a round that the expert types in. The sums are the prop's; the notes on the game never leave the page.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { askProp, offline } from "../../expert/asking.js";
import { keyCap, secondText } from "../../expert/questions.js";
import { winnerName } from "./charts.js";
import { cubeInput, feedback, field, input, notACube, tidy, typedCube } from "./sheet.js";
import { reason, sideWorking } from "./working.js";

const SIDES = ["player", "opponent"];

export const pair = (...fields) => el("div", { class: "pair" }, fields);

// The fields of a round. `check` takes what the module makes of them:
//   player, pile   in place of what is typed
//   warn(round)    {fatal, minor}: sentences, of which a fatal one rules the round out
//   played(verdict)
export function roundFields(module) {
  const cubes = { opponent: cubeInput("opponent", "B5"), player: cubeInput("player", "M7") };
  const valueNames = { player: _("Our value"), opponent: _("Their value") };
  const values = Object.fromEntries(SIDES.map((side) => [side, input(`${side}_value`, { inputmode: "numeric" })]));
  const [theirs, ours] = [field(_("Their cube"), cubes.opponent), field(_("Our cube"), cubes.player)];
  const sums = el(
    "fieldset",
    {},
    el("legend", { class: "muted" }, _("Your answers (optional)")),
    pair(SIDES.map((side) => field(valueNames[side], values[side]))),
  );

  async function check({ player, pile = "", warn, played }) {
    const typed = (side) => typedCube(cubes[side].value, module);
    const answer = await askProp(module, { opponent: typed("opponent"), player: player === undefined ? typed("player") : player, pile });
    if (!("error" in answer)) return { report: report(answer, warn(answer), played) };
    const control = answer.key && player !== undefined ? cubes.opponent : cubes[answer.key];
    return { control, problem: control ? notACube() : offline() };
  }

  function report(round, { fatal, minor }, played) {
    const { verdict, presses, halves } = round;
    const names = { player: _("Our cube"), opponent: _("Their cube") };
    const keys = (list) => list.flatMap((half, index) => [index > 0 && ` ${_("or")} `, keyCap(half)]);
    return [
      SIDES.filter((side) => tidy(values[side].value)).map((side) => mark(side, round[side].value)),
      [fatal, minor].filter(Boolean).map((text) => feedback(false, `⚠ ${text}`)),
      el(
        "div",
        { class: "sides" },
        SIDES.map((side) => sideWorking(round[side], names[side], verdict.winner === side)),
      ),
      el("p", { class: "verdict" }, el("b", {}, winnerName(verdict.winner)), el("span", {}, reason(round))),
      !fatal &&
        [
          el(
            "dl",
            { class: "presses" },
            el(
              "div",
              {},
              el("dt", {}, _("First press")),
              el("dd", {}, keys(presses.map(({ half }) => half)), " ", el("b", {}, secondText(presses[0].second))),
            ),
            el("div", {}, el("dt", {}, _("Then judge")), el("dd", {}, keys(halves))),
          ),
          el("button", { onclick: () => played(verdict) }, _("We played this: next round")),
        ],
    ];
  }

  function mark(side, value) {
    const typed = tidy(values[side].value);
    const right = Number(typed) === value;
    const [praise, correction] = {
      player: [_("Our value is {value}.", { value }), _("Our value is {value}, not {typed}.", { value, typed })],
      opponent: [_("Their value is {value}.", { value }), _("Their value is {value}, not {typed}.", { value, typed })],
    }[side];
    return feedback(right, right ? `✓ ${praise}` : `✗ ${correction}`);
  }

  return { cubes, theirs, ours, sums, check };
}
