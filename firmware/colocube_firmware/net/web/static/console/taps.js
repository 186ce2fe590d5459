const REST_MS = 700;
const rests = new WeakMap();

// Makes a control, or a group of them, ignore taps for a moment and until `work` has settled. So a double
// tap acts once, and a finger on its way to one thing can't land on another. Unlike `disabled`, this
// leaves the keyboard's focus where it is.
export function rest(node, work, ms = REST_MS) {
  const count = (change) => {
    rests.set(node, (rests.get(node) ?? 0) + change);
    node.ariaDisabled = rests.get(node) ? "true" : null;
  };
  count(1);
  Promise.allSettled([work, new Promise((done) => setTimeout(done, ms))]).then(() => count(-1));
}

export const onTap = (button, action) => (button.onclick = () => rest(button, action()));

function swallow(event) {
  if (!event.target.closest("[aria-disabled=true]")) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("click", swallow, { capture: true });
