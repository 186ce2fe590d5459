import { language } from "../common/gettext.js";

export const $ = (id) => document.getElementById(id);
export const playing = (state) => state.status === "running" || state.status === "paused";
export const over = (state) => state.status === "solved" || state.status === "failed";
export const asleep = (state) => state.activity === "asleep";

const drawn = new WeakMap();

// Rebuilds a node only when its facts change: a message comes every second, and a screen reader
// would read a live region out each time.
export function draw(node, facts, children) {
  const key = JSON.stringify([language, facts]);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement.id;
  node.replaceChildren(...[children()].flat(Infinity).filter((child) => child || child === 0));
  if (focused) $(focused)?.focus();
}

export const write = (node, text) => draw(node, text, () => text);
