// The level that the page is about. The buttons, the manual's link and New run all follow it.
import { el } from "../common/dom.js";
import { _, inLanguage, language, pieces } from "../common/gettext.js";

const byId = (id) => document.getElementById(id);
const manualOf = (name) => `/manual?level=${name}&lang=${language}`;

export class LevelChoice {
  level;
  #command;
  #picked; // on this page, rather than with the prop's own buttons
  #playing;
  #run;
  #restarted;
  #drawn;

  constructor(command) {
    this.#command = command;
  }

  follow({ state, view, levels, playing, usual_level }) {
    const planned = state.next?.level;
    // A plan lasts one run, and whoever picked a level means the next press to start it again.
    const wasReset = this.#playing && !playing && this.#run !== this.#restarted;
    if (wasReset && !planned && this.#picked === this.#playing.name) this.#command("set_next", { level: this.#picked });
    [this.#playing, this.#run] = [playing, state.run];
    const onTheProp = state.activity === "levels" && levels[view.choice];
    this.level = onTheProp || playing || levels[planned ?? usual_level];
    const drawing = JSON.stringify([language, this.level.name]);
    if (drawing !== this.#drawn) this.#draw(Object.values(levels));
    this.#drawn = drawing;
  }

  // The reset that comes is followed by a start, so it needs no plan.
  restarting() {
    this.#restarted = this.#run;
  }

  #draw(levels) {
    const [first] = levels;
    if (!byId("levels").children.length) {
      byId("levels").append(...levels.map(({ name }) => el("button", { name, onclick: () => this.#pick(name) })));
    }
    for (const level of levels) {
      const button = byId("levels").children.namedItem(level.name);
      const note = level === first ? _("easiest") : level.practice && _("practice");
      button.replaceChildren(inLanguage(level.title), " ", el("small", {}, note));
      button.setAttribute("aria-pressed", level.name === this.level.name);
    }
    Object.assign(byId("manual"), { href: manualOf(this.level.name), textContent: _("Manual: {level}", { level: inLanguage(this.level.title) }) });
    const rules = el("a", { href: manualOf(first.name), target: "manual" }, _("its one page of rules"));
    byId("newcomer").replaceChildren(...pieces(_("New here? Pick {level} and read {rules}."), { level: inLanguage(first.title), rules }));
  }

  async #pick(name) {
    if (this.#playing?.name === name) return; // a stray tap must not throw the run away
    this.#picked = name;
    await this.#command("set_next", { level: name });
    await this.#command("reset");
  }
}
