import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { PropView } from "../common/prop.js";
import { $, draw, t } from "./page.js";

const view = new PropView($("mirror"));

const fact = (name, ...value) => el("div", {}, el("dt", {}, t(name)), el("dd", { id: `fact-${name}` }, value));
const chips = (cubes) => (cubes.length ? cubes.map(cubeChip) : el("span", { class: "muted" }, t("none")));

export function showMirror(propView, mirror) {
  propView.show(mirror);
  propView.cube.element.setAttribute("aria-label", t("mirror.cube", { cube: mirror.cube ?? t("none") }));
}

export function showGame({ state, mirror }) {
  showMirror(view, mirror);
  const { player_wins: wins, opponent_wins: losses, wins_needed: needed, streak, speed, lock } = state;
  draw($("facts"), [wins, losses, needed, streak, speed, lock], () => [
    fact("score", `${wins} – ${losses} `, el("small", {}, t("score.needed", { wins: needed }))),
    fact("streak", streak),
    fact("speed", `×${speed}`),
    lock && fact("lock", t(`lock.${lock}`)),
  ]);
  draw($("cubes"), [state.pile, state.played], () => [
    fact("pile", chips([...state.pile].reverse())),
    fact("played", chips(state.played)),
  ]);
}
