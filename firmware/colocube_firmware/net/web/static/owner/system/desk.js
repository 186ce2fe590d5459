// What the System page's cards share: the prop's last word, and the one job that it does at a time.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { call } from "../api.js";
import { problem } from "../backups/parts.js";

// A prop that has left the network doesn't refuse: it says nothing.
const PATIENCE_MS = 5000;

export class Desk {
  banner = el("div", { class: "banner", role: "status" });
  away = false;
  #painters = [];
  #sending = false;
  #refused = null;
  #answers = 0;

  constructor(system) {
    this.system = system;
    this.paint(this.banner, () => {
      if (this.away) return [el("p", { class: "warning" }, _("The prop does not answer. This page comes back by itself when it does."))];
      return this.system.playing ? [el("p", { class: "warning" }, _("A game is under way. Until it has ended, only the clock can be set."))] : [];
    });
  }

  get working() {
    return this.system.job?.state === "working";
  }

  // Keeps a node filled, and leaves it alone while nothing changes, so that a tap or a selection is not lost.
  paint(node, children) {
    this.#painters.push(() => {
      const fresh = el("div", {}, children());
      if (fresh.innerHTML !== node.innerHTML) node.replaceChildren(...fresh.childNodes);
    });
    return node;
  }

  button(label, attributes = {}, duringGames = false) {
    const button = el("button", attributes, label);
    this.#painters.push(() => (button.disabled = this.#sending || this.working || this.away || (this.system.playing && !duringGames)));
    return button;
  }

  // How these kinds of job go. `told(job)` words one that is working or done.
  outcome(kinds, told) {
    const node = el("div", { class: "stack", role: "status" });
    const reveal = () => node.firstChild && (this.#refused || this.system.job.id === sessionStorage.job) && node.scrollIntoView({ block: "nearest" });
    new MutationObserver(reveal).observe(node, { childList: true });
    return this.paint(node, () => {
      const { job } = this.system;
      if (kinds.includes(this.#refused?.kind)) return problem(this.#refused.message);
      if (!kinds.includes(job?.do)) return [];
      if (job.state === "failed") return problem(job.words);
      if (job.state === "working") return [told(job), el("progress", { "aria-hidden": "true" })];
      return job.id === sessionStorage.job ? el("div", { class: "stack good" }, told(job)) : [];
    });
  }

  draw() {
    if (this.working) sessionStorage.job = this.system.job.id;
    for (const painter of this.#painters) painter();
  }

  ask(kind, details = {}) {
    return this.send(kind, () => call("POST", `/api/system/${kind}`, details));
  }

  async send(kind, request) {
    if (this.#sending) return;
    this.#sending = true;
    this.#refused = null;
    this.draw();
    const before = this.system.job?.id;
    try {
      this.system = await request();
      this.#answers++;
      sessionStorage.job = this.system.job?.id;
    } catch ({ status, message }) {
      // With no answer, the prop may have begun all the same.
      this.#refused = { kind, message, unless: status ? null : (job) => job && job.id !== before && job.step !== "uploading" };
    }
    this.#sending = false;
    this.draw();
  }

  async look() {
    const answers = this.#answers;
    const silence = new Promise((done) => setTimeout(done, PATIENCE_MS));
    const system = await Promise.race([call("GET", "/api/system").catch(() => null), silence]);
    if (answers !== this.#answers) return;
    this.away = !system;
    this.system = system || this.system;
    if (this.#refused?.unless?.(this.system.job)) {
      this.#refused = null;
      sessionStorage.job = this.system.job.id;
    }
    this.draw();
  }
}

export const say = (...text) => el("p", {}, text);
export const hint = (...text) => el("p", { class: "muted" }, text);
