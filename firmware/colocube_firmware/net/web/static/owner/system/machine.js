// The clock, restarting and shutting down.
import { el } from "../../common/dom.js";
import { _, language, sentences } from "../../common/gettext.js";
import { card } from "../backups/parts.js";
import { hint, say } from "./desk.js";

const CLOSE_ENOUGH_SECONDS = 60;

export function clockCard(desk) {
  function reading() {
    const { time } = desk.system;
    if (desk.away) return [];
    if (Math.abs(time - Date.now() / 1000) < CLOSE_ENOUGH_SECONDS) return _("The prop's clock agrees with this phone's.");
    return _("The prop's clock says {time}.", { time: new Date(1000 * time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }) });
  }
  return card(
    _("Date and time"),
    desk.paint(el("p"), reading),
    hint(_("With no internet, the prop loses the time whenever it is off. That only affects the dates of runs, never the countdown.")),
    desk.button(_("Set it from this phone"), { onclick: () => desk.ask("clock", { time: Date.now() / 1000 }) }, true),
    desk.outcome(["clock"], ({ state }) => state === "done" && say(_("The clock is set."))),
  );
}

export const lockLetsGo = () => _("A magnetic lock lets go while the prop is not running.");

export function powerCard(desk) {
  const asking = (kind, question) => () => confirm(sentences(question, lockLetsGo())) && desk.ask(kind);
  function told({ do: kind, state }) {
    if (state === "done") return say(_("The prop is running again."));
    return say(
      kind === "restart"
        ? _("The prop is restarting, which takes about a minute.")
        : _("The prop is shutting down. Wait half a minute, then switch it off. To start it again, switch it off and on."),
    );
  }
  return card(
    _("Power"),
    el(
      "div",
      { class: "row" },
      desk.button(_("Restart the prop"), { onclick: asking("restart", _("Restart the prop now?")) }),
      desk.button(_("Shut down"), { onclick: asking("shut_down", _("Shut the prop down? Only switching it off and on starts it again.")) }),
    ),
    desk.outcome(["restart", "shut_down"], told),
  );
}
