import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _, language, sentences } from "../common/gettext.js";
import { ask } from "./api.js";
import { $, draw } from "./page.js";

const MOST_ITEMS = 150;
const PRESSES = ["ignored", "named", "matched", "judged", "strike"];

const slip = ({ text }, place) =>
  el("p", { class: "slip" }, el("strong", {}, place ? _("Or") : _("Likely slip")), " ", text);

function item({ type, winner, remaining, text, note, working, slips }) {
  return el(
    "li",
    { "data-type": type, "data-winner": winner },
    el("span", { class: "when" }, clock(remaining)),
    el(
      "div",
      {},
      el("p", { class: "what" }, sentences(text, note)),
      slips.map(slip),
      working.map((line) => el("p", { class: "working" }, line)),
    ),
  );
}

export function timelineNodes({ items, cut }) {
  if (!items.length) return [el("p", { class: "muted" }, _("Each round and strike is explained here, with its arithmetic."))];
  const list = el("ol", { class: "timeline", reversed: true }, items.map(item).reverse());
  return cut ? [list, el("p", { class: "muted" }, _("Earlier events are in the run's replay script."))] : [list];
}

const fresh = (run) => ({ run, language, length: 0, items: [], cut: false });
let held = fresh(null);
let latest = null;
let fetching = false;

// After a power cut the prop may have lost its last entries, so what is held here can't be added to.
export const forgetTimeline = () => (held = fresh(null));

export async function showTimeline(message) {
  latest = message;
  if (held.run !== message.state.run || held.language !== language) held = fresh(message.state.run);
  if (held.length < message.entries && !fetching) {
    const asked = held;
    fetching = true;
    const news = await ask(`/api/console/timeline?lang=${language}&since=${held.length}`).catch(() => null);
    fetching = false;
    // If that failed, or another run has begun, the next message tries again.
    if (news?.run !== asked.run) return;
    const items = [...asked.items, ...news.items];
    const cut = asked.cut || news.cut || items.length > MOST_ITEMS;
    Object.assign(asked, { length: news.length, items: items.slice(-MOST_ITEMS), cut });
    if (latest !== message) return showTimeline(latest);
  }
  draw($("timeline"), [held.run, held.length], () => timelineNodes(held));
  const press = held.items.filter(({ type }) => PRESSES.includes(type)).pop();
  draw($("latest-slip"), press, () => press?.slips.length > 0 && [el("p", {}, press.text), slip(press.slips[0], 0)]);
}
