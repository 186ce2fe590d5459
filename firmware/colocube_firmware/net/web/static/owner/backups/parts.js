// What the backup page and the help page share.
import { el } from "../../common/dom.js";
import { language, loadWords } from "../../common/language.js";

const words = loadWords({
  packing: ["Packing the file. A long history takes a few minutes.", "ファイルを作っています。記録が多いと数分かかります。"],
  saved: ["The file is in your downloads:", "ダウンロードに保存しました："],
  broke: ["The download broke off. Try again.", "ダウンロードが途中で切れました。もう一度お試しください。"],
  failed: ["The file could not be made.", "ファイルを作れませんでした。"],
  busy: ["Another backup or restore is under way. Try again in a moment.", "別のバックアップか復元が進行中です。少し待ってからお試しください。"],
});

export const english = (text) => el("span", { lang: "en" }, text);
export const card = (title, ...children) => el("section", { class: "card" }, el("h2", {}, title), children);
export const problem = (...text) => el("p", { class: "problem", role: "alert" }, text);

export function fillPage(node, ...cards) {
  node.className = "care";
  node.append(el("link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) }), ...cards);
}

// The prop words its errors in English, so Japanese gets a sentence of its own in front.
export const explained = (summary, error) => problem(language !== "en" && `${summary}\n`, english(error));
export const busy = () => problem(words.busy);

// Not a plain link, which would save a refusal as if it were the file.
export function downloader(label, path, status, attributes = {}) {
  const button = el("button", { ...attributes, onclick: download }, label);
  async function download() {
    button.disabled = true;
    status.replaceChildren(el("p", { class: "muted" }, words.packing));
    status.replaceChildren(await save(path).catch(() => problem(words.broke)));
    button.disabled = false;
  }
  return button;
}

async function save(path) {
  const response = await fetch(path);
  if (response.status === 401) location.reload();
  if (!response.ok) {
    const { error, reason } = await response.json();
    return reason === "busy" ? busy() : explained(words.failed, error);
  }
  const [, name] = response.headers.get("Content-Disposition").match(/"(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // a phone may first ask where to put it
  return el("p", { class: "good" }, `${words.saved} ${name}`);
}
