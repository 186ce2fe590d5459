// A round's arithmetic as the prop worked it out. The spectators' page draws it too.
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";

export const colourName = (letter) =>
  ({
    R: _("red"),
    G: _("green"),
    B: _("blue"),
    Y: _("yellow"),
    M: _("magenta"),
    C: _("cyan"),
    W: _("white"),
    K: _("black"),
  })[letter];
export const gameTitle = () => _("Uncolored Cube");
export const credit = () => _("Uncolored Cube by _Play_, for Steel Crate Games’ Keep Talking and Nobody Explodes; unofficial fan work.");
export const signed = (number) => String(number).replace("-", "−");

export function reason({ verdict, player, opponent }) {
  const [winner, loser] = verdict.winner === "opponent" ? [opponent, player] : [player, opponent];
  const [high, low] = [winner.value, loser.value];
  return {
    equal: _("Both are worth {high}.", { high }),
    favoured: _("{high} is favoured and {low} is not.", { high, low }),
    higher: _("{high} is higher than {low}.", { high, low }),
  }[verdict.rule];
}

export function sideWorking(side, name, won) {
  const line = (label, sum, raw, result) =>
    el("div", {}, el("dt", {}, label), el("dd", {}, `${sum} = `, raw !== result && `${signed(raw)} → `, el("b", {}, `${result}`)));
  const factor = (label, it) => line(label, `${it.theirs} − ${it.mine}`, it.difference, it.wrapped);
  return el(
    "div",
    { class: won ? "side won" : "side" },
    el("p", { class: "who" }, cubeChip(side.cube), name),
    el(
      "dl",
      {},
      factor("P", side.first),
      factor("Q", side.second),
      line("P×Q", `${side.first.wrapped} × ${side.second.wrapped}`, side.product, side.value),
    ),
    el("p", { class: "value" }, el("strong", {}, `${side.value}`), side.favoured && el("span", {}, `★ ${_("favoured")}`)),
  );
}
