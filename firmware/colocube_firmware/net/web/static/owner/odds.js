// A card with the odds for what the owner has chosen.
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { query } from "./api.js";

const RETRY_MS = 1000;

// `question` gives the level and the changes that are not saved yet. `unfit` is what to say while they make no sense.
export function oddsCard(question, unfit) {
  const node = el("div", { class: "card odds", "aria-live": "polite" });
  const show = (...lines) => node.replaceChildren(...lines.map(([text, tone]) => (text ? el("p", { class: tone }, text) : "")));
  let estimating = false;
  let shownFor;

  // One estimate at a time, and always for what is chosen now.
  async function update() {
    const asked = JSON.stringify(question());
    if (asked === shownFor) return;
    shownFor = null;
    show([_("Working out the odds…"), "muted"]);
    if (estimating || !node.isConnected) return;
    estimating = true;
    const answer = await query("/api/settings/odds", question()).catch((error) => error);
    estimating = false;
    if (answer.status === 429) return setTimeout(update, RETRY_MS);
    if (asked !== JSON.stringify(question())) return update();
    if (answer instanceof Error) return show(answer.status === 400 ? [unfit, "muted"] : [answer.message, "problem"]);
    shownFor = asked;
    show([answer.text], [answer.warning, "problem"]);
  }
  return { node, update };
}
