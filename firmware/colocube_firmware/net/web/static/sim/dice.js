// The dice table beside the virtual prop: all that the four digits have no room to say.
import * as dice from "../common/dice.js";
import { el } from "../common/dom.js";
import { _, language, pgettext } from "../common/gettext.js";

document.head.append(el("link", { rel: "stylesheet", href: new URL("dice.css", import.meta.url) }));

export class DicePanel {
  #table = el("div");
  #reference = el("section", { id: "dice-reference", class: "dice" });
  #open;
  #cancel;
  #leave;
  #spectators = el("a", { class: "button", target: "spectator" });
  #note = el("p", { class: "muted" });
  #panel;
  #drawn;

  // The buttons outlast each redrawing, or one that came under a finger would lose the tap.
  constructor(guide, tools, command) {
    const button = (id, name) => el("button", { id, onclick: () => command(name) });
    [this.#open, this.#cancel, this.#leave] = [button("open-dice", "dice"), button("cancel", "reset"), button("leave-dice", "reset")];
    this.#panel = el("section", { id: "dice", class: "dice", hidden: true }, el("nav", {}, this.#leave, this.#spectators), this.#table, this.#note);
    guide.prepend(this.#panel);
    guide.after(this.#reference);
    tools.before(el("div", { class: "tools" }, this.#open, this.#cancel));
  }

  follow({ state, view, has_spectators }) {
    const atTable = state.activity === "dice";
    const inRun = ["running", "paused"].includes(state.status);
    this.#open.disabled = inRun;
    this.#cancel.disabled = !inRun && state.activity !== "levels";
    const drawing = JSON.stringify([language, has_spectators, atTable && view]);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    this.#open.textContent = _("Dice games");
    this.#cancel.textContent = pgettext("simulator", "Cancel");
    this.#leave.textContent = _("Leave the table");
    Object.assign(this.#spectators, { textContent: _("Spectators' page"), href: `/spectator?lang=${language}`, hidden: !has_spectators });
    this.#note.replaceChildren(
      _("Leaving the table keeps the game for later."),
      " ",
      has_spectators ? "" : _("The spectators' page is off. To use it, set web.spectator = true in the config."),
    );
    if (atTable && this.#panel.hidden) scrollTo(0, 0);
    this.#panel.hidden = !atTable;
    this.#table.replaceChildren(...(atTable ? [el("h2", {}, dice.title(view)), ...(view.table ? playing(view) : asking(view))] : []).filter(Boolean));
    this.#reference.replaceChildren(...(atTable ? reference(view) : []).filter(Boolean));
  }
}

// The list of games is long, so the chosen one comes before it.
function asking(view) {
  const chosen = el("p", { class: "dice-move" }, view.options[view.chosen].words);
  return [el("div", { class: "dice-moves card" }, dice.question(view), chosen, dice.buttons(view)), dice.answers(view)];
}

function playing(view) {
  const lessons = dice.lessons(view.lessons.slice(view.lessons.length - view.new_lessons));
  return [dice.moves(view), dice.felt(view), dice.story(view), lessons, dice.order(view), dice.players(view)];
}

function reference(view) {
  const earlier = view.table && dice.lessons(view.lessons.slice(0, view.lessons.length - view.new_lessons));
  return [dice.rules(view), dice.wayOut(view), earlier];
}
