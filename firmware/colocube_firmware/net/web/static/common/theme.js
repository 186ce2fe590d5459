// The owner's theme, on any page. Each field is null unless the owner has set it.
import { el } from "./dom.js";

const RECHECK_MS = 3000;
const ICON = "/static/common/icon.svg";

export const theme = { title: null, story: null, success: null, failure: null, accent: null, logo: null };

// The prop has made the accent light enough to read, and to carry --on-accent.
export function dress(node, { accent, logo }) {
  node.style.setProperty("--accent", accent);
  for (const picture of node.querySelectorAll("img[data-logo]")) {
    picture.src = logo || ICON;
    picture.style.objectFit = "contain";
  }
}

const told = (className, text) => text && el("p", { class: className, dir: "auto", style: "white-space: pre-line; overflow-wrap: anywhere" }, text);

export const storyOf = ({ story }) => told("theme-story", story);

// The owner's words for a run with this status, if there are any.
export const endingOf = (status) => told("theme-ending", { solved: theme.success, failed: theme.failure }[status] || null);

// Keeps `theme`, the page's accent and its logo up to date, and calls onChange after each change.
export function followTheme(onChange) {
  async function check() {
    if (document.hidden) return;
    const now = await fetch("/theme", { signal: AbortSignal.timeout(2 * RECHECK_MS) })
      .then((response) => (response.ok ? response.json() : theme))
      .catch(() => theme);
    if (Object.keys(theme).every((key) => theme[key] === now[key])) return;
    dress(document.documentElement, Object.assign(theme, now));
    onChange();
  }
  document.addEventListener("visibilitychange", check);
  setInterval(check, RECHECK_MS);
  check();
}
