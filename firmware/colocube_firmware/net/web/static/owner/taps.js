const DOUBLE_TAP_MS = 350;
const timers = new WeakMap();

// For a node whose buttons have just moved under the finger: they must not take the second half of a double tap.
export function settle(node) {
  node.style.pointerEvents = "none";
  clearTimeout(timers.get(node));
  timers.set(node, setTimeout(() => (node.style.pointerEvents = ""), DOUBLE_TAP_MS));
}
