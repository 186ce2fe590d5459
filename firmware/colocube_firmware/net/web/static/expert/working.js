// A round's arithmetic as the prop worked it out. The spectators' page draws it too.
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { loadWords } from "../common/language.js";

export const terms = loadWords({
  en: {
    title: "Uncolored Cube",
    credit: "Uncolored Cube by _Play_, for Steel Crate Games’ Keep Talking and Nobody Explodes; unofficial fan work.",
    colors: { R: "red", G: "green", B: "blue", Y: "yellow", M: "magenta", C: "cyan", W: "white", K: "black" },
    favoured: "favoured",
    rules: {
      equal: (high) => `Both are worth ${high}.`,
      favoured: (high, low) => `${high} is favoured and ${low} is not.`,
      higher: (high, low) => `${high} is higher than ${low}.`,
    },
  },
  ja: {
    title: "色無しキューブ",
    credit: "原作：_Play_ 作「Uncolored Cube」（Steel Crate Games『Keep Talking and Nobody Explodes』用）。非公式のファン作品です。",
    colors: { R: "赤", G: "緑", B: "青", Y: "黄", M: "マゼンタ", C: "シアン", W: "白", K: "黒" },
    favoured: "優先",
    rules: {
      equal: (high) => `どちらも値は${high}です。`,
      favoured: (high, low) => `${high}は優先される値で、${low}は違います。`,
      higher: (high, low) => `${high}は${low}より大きい値です。`,
    },
  },
});

export const signed = (number) => String(number).replace("-", "−");

export function reason({ verdict, player, opponent }) {
  const [winner, loser] = verdict.winner === "opponent" ? [opponent, player] : [player, opponent];
  return terms.rules[verdict.rule](winner.value, loser.value);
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
    el("p", { class: "value" }, el("strong", {}, `${side.value}`), side.favoured && el("span", {}, `★ ${terms.favoured}`)),
  );
}
