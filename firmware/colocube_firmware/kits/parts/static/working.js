// A round's arithmetic as the prop worked it out.
import { cubeChip } from "../../common/cubes.js";
import { el, useStyles } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";

useStyles(new URL("working.css", import.meta.url));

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
