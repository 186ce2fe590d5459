// What the backup page and the help page share.
import { el } from "../../common/dom.js";
import { _, inOurLanguage } from "../../common/gettext.js";
import { withLinks } from "../keys.js";

export const english = (text) => el("span", { lang: "en" }, text);
export const card = (title, ...children) => el("section", { class: "card" }, el("h2", {}, title), children);
export const problem = (...text) => el("p", { class: "problem", role: "alert" }, text.map((part) => (typeof part === "string" ? withLinks(part) : part)));

export function fillPage(node, ...cards) {
  node.className = "care";
  node.append(el("link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) }), ...cards);
}

export const busy = () => problem(_("Another backup or restore is under way. Try again in a moment."));

// Not a plain link, which would save a refusal as if it were the file.
export function downloader(label, path, status, attributes = {}) {
  const button = el("button", { ...attributes, onclick: download }, label);
  async function download() {
    button.disabled = true;
    status.replaceChildren(el("p", { class: "muted" }, _("Packing the file. A long history takes a few minutes.")));
    status.replaceChildren(await save(path).catch(() => problem(_("The download broke off. Try again."))));
    button.disabled = false;
  }
  return button;
}

async function save(path) {
  const response = await fetch(path, { headers: inOurLanguage() });
  if (response.status === 401) location.reload();
  if (!response.ok) {
    const { error, words, reason } = await response.json();
    return reason === "busy" ? busy() : problem(words ?? error);
  }
  const [, name] = response.headers.get("Content-Disposition").match(/"(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // a phone may first ask where to put it
  return el("p", { class: "good" }, _("The file is in your downloads: {name}", { name }));
}
