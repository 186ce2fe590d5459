import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { PropView } from "../common/prop.js";
import { $, draw } from "./page.js";

const view = new PropView($("mirror"));

const fact = (name, title, ...value) => el("div", {}, el("dt", {}, title), el("dd", { id: `fact-${name}` }, value));
const chips = (cubes) => (cubes.length ? cubes.map(cubeChip) : el("span", { class: "muted" }, _("None")));

export function showMirror(propView, mirror) {
  propView.show(mirror);
  propView.cube.element.setAttribute("aria-label", _("The cube: {cube}", { cube: mirror.cube ?? _("None") }));
}

export function showGame({ state, mirror, book_in_play: book }) {
  showMirror(view, mirror);
  const { player_wins: wins, opponent_wins: losses, wins_needed: needed, streak, speed, lock } = state;
  const goal = el(
    "small",
    {},
    book ? pgettext("right answers needed", "of {wins}", { wins: needed }) : pgettext("wins needed", "of {wins}", { wins: needed }),
  );
  draw($("facts"), [wins, losses, needed, streak, speed, lock, book], () => [
    book
      ? [fact("right", _("Right in a row"), `${streak} `, goal), fact("book", _("Code book"), el("span", { class: "book-mark" }, book))]
      : [
          fact("score", _("Team – opponent"), `${wins} – ${losses} `, goal),
          fact("streak", _("Wins in a row"), streak),
          fact("speed", _("Clock speed"), `×${speed}`),
        ],
    lock && fact("lock", _("Lock"), lock === "locked" ? _("Closed") : _("Open")),
  ]);
  $("cubes").hidden = Boolean(book);
  draw($("cubes"), [state.pile, state.played], () => [
    fact("pile", _("Discard pile"), chips([...state.pile].reverse())),
    fact("played", _("Played cubes"), chips(state.played)),
  ]);
}
