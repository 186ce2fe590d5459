// The spectators' view of a round that has been judged.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { reason, sideWorking } from "./working.js";

const winnerName = (winner) => ({ player: _("The team won"), opponent: _("The opponent won"), tie: _("A tie") })[winner];

export function recap(working) {
  const side = (name, title) => sideWorking(working[name], title, working.verdict.winner === name);
  return {
    before: side("opponent", _("Opponent")),
    lines: [el("p", { class: "winner" }, winnerName(working.verdict.winner)), el("p", {}, reason(working))],
    after: side("player", _("Team")),
  };
}
