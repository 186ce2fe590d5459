// The owner's pages. Each has a folder of the same name, whose page.js has a
// `show(node, rest)` that fills the node, and may return a function to call on leaving.
// `rest` is what follows the name in the address, as "lock" in #settings/lock.
import { el } from "../common/dom.js";
import { language, loadWords, otherLanguage, speak } from "../common/language.js";
import { introduce } from "../common/live.js";
import { call } from "./api.js";

const PAGES = ["setup", "settings", "theme", "backups", "support"];
const words = loadWords({
  heading: ["The owner's pages", "オーナー用ページ"],
  console: ["Console", "コンソール"],
  otherLanguage: ["日本語", "English"],
  pages: ["Pages", "ページ"],
  setup: ["First steps", "はじめの設定"],
  settings: ["Settings", "設定"],
  theme: ["Story and sound", "ストーリーと音"],
  backups: ["Backup", "バックアップ"],
  support: ["Help", "困ったとき"],
});

let leaving;
async function open() {
  const [asked, ...rest] = location.hash.slice(1).split("/");
  const name = PAGES.includes(asked) ? asked : PAGES[0];
  const node = el("div");
  leaving?.then((leave) => leave?.());
  document.querySelector("main").replaceChildren(node);
  document
    .querySelector("nav")
    .replaceChildren(...PAGES.map((each) => el("a", { class: "button", href: `#${each}`, "aria-current": each === name && "page" }, words[each])));
  leaving = import(`./${name}/page.js`)
    .then((page) => page.show(node, rest.join("/")))
    .catch((error) => node.replaceChildren(el("p", { class: "problem", role: "alert" }, error.message)));
}

await introduce();
const settings = await call("GET", "/api/settings").catch(() => null);
speak(words, settings?.prop.language, sessionStorage.language);
document.querySelector("#language").onclick = () => {
  speak(words, language, (sessionStorage.language = otherLanguage()));
  open();
};
// While a step loads, the empty page scrolls to its top, which can put the menu under the second half of a double tap.
document.querySelector("nav").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
addEventListener("hashchange", open);
open();
