// The level that the page is about. The list, the manual's link and New run all follow it.
import { el } from "../common/dom.js";
import { _, language, pieces } from "../common/gettext.js";
import { levelName } from "../common/levels.js";

const byId = (id) => document.getElementById(id);
const manualOf = (name) => `/manual?level=${name}&lang=${language}`;

function labelOf(level) {
  const title = level.title;
  if (level.for_children) return _("{level} (for children)", { level: title });
  if (level.modules.length > 1) return _("{level} (several modules)", { level: title });
  return level.name === "full" ? _("{level} (Uncolored Cube)", { level: title }) : levelName(level);
}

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
    byId("levels").addEventListener("change", ({ target }) => this.#pick(target.value));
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
    const first = levels.find((level) => !level.for_children);
    byId("levels").replaceChildren(...levels.map((level) => el("option", { value: level.name }, labelOf(level))));
    byId("levels").value = this.level.name;
    Object.assign(byId("manual"), { href: manualOf(this.level.name), textContent: _("Manual: {level}", { level: this.level.title }) });
    const rules = el("a", { href: manualOf(first.name), target: "manual" }, _("its one page of rules"));
    byId("newcomer").replaceChildren(...pieces(_("New here? Pick {level} and read {rules}."), { level: first.title, rules }));
  }

  async #pick(name) {
    this.#picked = name;
    await this.#command("set_next", { level: name });
    await this.#command("reset");
  }
}
