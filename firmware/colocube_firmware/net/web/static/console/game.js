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

export function showGame({ state, mirror, book_in_play: book }) {
  showMirror(view, mirror);
  const { player_wins: wins, opponent_wins: losses, wins_needed: needed, streak, speed, lock } = state;
  const goal = el("small", {}, t(book ? "right.needed" : "score.needed", { wins: needed }));
  draw($("facts"), [wins, losses, needed, streak, speed, lock, book], () => [
    book
      ? [fact("right", `${streak} `, goal), fact("book", el("span", { class: "book-mark" }, book))]
      : [fact("score", `${wins} – ${losses} `, goal), fact("streak", streak), fact("speed", `×${speed}`)],
    lock && fact("lock", t(`lock.${lock}`)),
  ]);
  $("cubes").hidden = Boolean(book);
  draw($("cubes"), [state.pile, state.played], () => [
    fact("pile", chips([...state.pile].reverse())),
    fact("played", chips(state.played)),
  ]);
}
