// What every worksheet has: a form that is kept, a result, and notes on the game.
import { COLORS } from "../../common/cubes.js";
import { el, useStyles } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { notebook } from "../../expert/notebook.js";
import { spoken } from "./seats.js";

useStyles(new URL("expert.css", import.meta.url));

export const tidy = (text) => text.normalize("NFKC").replace(/\s/g, "").toUpperCase();
export const input = (name, attributes) => el("input", { name, maxlength: 8, autocomplete: "off", spellcheck: "false", ...attributes });
export const cubeInput = (name, example) => input(name, { maxlength: 32, placeholder: _("e.g. {cube}", { cube: example }), autocorrect: "off" });
export const field = (text, control) => el("label", {}, text, control);
export const feedback = (right, text) => el("p", { class: `feedback ${right ? "right" : "wrong"}` }, text);
export const notACube = () =>
  _("Write a colour’s name or letter ({letters}) and a number from 1 to 10, such as “{spoken}” or B5.", {
    letters: Object.keys(COLORS).join(" "),
    spoken: spoken("B5"),
  });

const lettersOf = (text) => text.normalize("NFKD").toUpperCase().replace(/\P{L}/gu, "");

// "blue 5", "5 blue" and "b5" are all "B5", in any of the prop's languages. What is no cube gives "".
export function typedCube(text, { colours }) {
  const [number, ...more] = text.normalize("NFKC").match(/\d+/g) || [];
  const names = (letter) => [letter, ...colours[letter]].map(lettersOf);
  const colour = Object.keys(colours).find((letter) => names(letter).includes(lettersOf(text)));
  return colour && number && !more.length ? colour + Number(number) : "";
}

const freshGame = () => ({ played: [], player: 0, opponent: 0, streak: 0, news: null });

export class Sheet {
  // `parts` has the form's `title`, `intro` and `rows`, `check()` for the result, `edited()`, `notes(game)`,
  // `restart` as [help, label], and `news`: a sentence for each way, other than a solve, that a game can end.
  constructor(module, parts) {
    [this.module, this.parts, this.notebook] = [module, parts, notebook(`sheet-${module.level}-${module.name}`)];
    this.result = el("div", { class: "stack result", role: "status" });
    this.problem = el("p", { id: "problem", class: "feedback wrong", role: "alert" });
    this.news = el("p", { class: "feedback news", role: "status" });
    this.notes = el("p", { class: "notes" });
    this.edition = 0;
    const submit = (event) => {
      event.preventDefault();
      this.check();
    };
    this.form = el(
      "form",
      { class: "card stack", onsubmit: submit, oninput: () => this.edited() },
      el("h2", {}, parts.title),
      this.news,
      el("p", { class: "muted" }, parts.intro),
      parts.rows,
      el("button", { class: "primary" }, _("Check")),
      this.problem,
    );
    const [help, again] = parts.restart;
    const restart = el("button", { onclick: () => this.newGame() }, again);
    const notes = el(
      "section",
      { class: "card stack" },
      el("h2", {}, _("Your notes on this game")),
      this.notes,
      el("p", { class: "muted" }, help),
      restart,
    );
    this.element = el("div", { class: "stack" }, this.form, this.result, notes);

    const kept = this.notebook.read() || { game: freshGame(), typed: {} };
    this.game = kept.game;
    for (const control of this.controls) control.value = kept.typed[control.name] || "";
    this.edited();
    if (kept.checked) this.check(false);
  }

  // `news` names what ended the last game, if the sheet saw it end.
  newGame(news = null) {
    this.game = { ...freshGame(), news };
    this.nextRound();
  }

  nextRound(typed = {}) {
    for (const control of this.controls) control.value = typed[control.name] || "";
    this.edited();
    this.controls[0].focus({ preventScroll: true });
    this.form.scrollIntoView();
  }

  // Where right answers must come in a row.
  countOne() {
    this.game = { ...this.game, streak: this.game.streak + 1, news: null };
    if (this.game.streak === this.module.needed) this.newGame("solved");
    else this.nextRound();
  }

  get controls() {
    return [...this.form.querySelectorAll("[name]")];
  }

  keep(checked) {
    const typed = Object.fromEntries(this.controls.map(({ name, value }) => [name, value]));
    this.notebook.write({ game: this.game, typed, checked });
  }

  edited() {
    this.edition += 1;
    this.result.replaceChildren();
    this.problem.replaceChildren();
    for (const control of this.controls) control.removeAttribute("aria-invalid");
    const news = { solved: _("That solves it! The notes are cleared for the next run."), ...this.parts.news };
    this.news.textContent = news[this.game.news] || "";
    this.notes.replaceChildren(...this.parts.notes(this.game));
    if (this.parts.edited) this.parts.edited();
    this.keep(false);
  }

  // check() gives {report} or {problem, control}.
  async check(asked = true) {
    this.edited();
    const edition = this.edition;
    await null; // at first the sheet's owner doesn't have it yet
    const { report, problem, control } = await this.parts.check();
    if (edition !== this.edition) return;
    if (!report) return this.complain(problem, control);
    this.result.append(el("div", { class: "card stack" }, report));
    this.keep(true);
    if (!asked) return;
    document.activeElement.blur(); // puts a phone's keyboard away
    this.result.scrollIntoView();
  }

  // Right under its field, which is all that a phone's keyboard leaves in sight.
  complain(problem, control) {
    ((control && control.closest(".pair")) || this.form.querySelector("button")).after(this.problem);
    this.problem.textContent = problem;
    if (control) {
      control.setAttribute("aria-invalid", "true");
      control.focus({ preventScroll: true });
    }
    this.problem.scrollIntoView({ block: "center" });
  }
}
