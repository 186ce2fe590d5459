// A TV can't be scrolled, so the owner's words shrink until they fit.
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

function shrink(selector, tooLarge) {
  const node = document.querySelector(selector);
  if (!node || !node.offsetParent) return;
  node.style.fontSize = "";
  for (let size = parseFloat(getComputedStyle(node).fontSize) / rem(); size > 0.6 && tooLarge(node); ) {
    node.style.fontSize = `${(size *= 0.94)}rem`;
  }
}

export function fitTheme() {
  const lobby = document.getElementById("lobby");
  shrink("#title", (title) => title.scrollWidth > title.clientWidth);
  shrink(".theme-story", () => lobby.scrollHeight > lobby.clientHeight);
  shrink(".theme-ending", (ending) => ending.offsetHeight > 2.8 * rem());
}
