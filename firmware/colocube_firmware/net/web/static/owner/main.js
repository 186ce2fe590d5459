// The owner's pages. Each has a folder of the same name, whose page.js has a
// `show(node, rest)` that fills the node, and may return a function to call on leaving.
// `rest` is what follows the name in the address, as "lock" in #settings/lock.
import { el } from "../common/dom.js";
import { _, speak } from "../common/gettext.js";
import { introduce } from "../common/live.js";
import { listLanguages } from "../common/switch.js";
import { call } from "./api.js";

const pages = () => ({
  setup: _("First steps"),
  settings: _("Settings"),
  theme: _("Story and sound"),
  backups: _("Backup"),
  system: _("System"),
  support: _("Help"),
});

let leaving;
async function open() {
  const [asked, ...rest] = location.hash.slice(1).split("/");
  const titles = pages();
  const name = Object.keys(titles).includes(asked) ? asked : "setup";
  const node = el("div");
  listLanguages(document.querySelector("#language"));
  leaving?.then((leave) => leave?.());
  document.querySelector("main").replaceChildren(node);
  document
    .querySelector("nav")
    .replaceChildren(
      ...Object.keys(titles).map((each) =>
        el("a", { class: "button", href: `#${each}`, "aria-current": each === name && "page" }, titles[each]),
      ),
    );
  leaving = import(`./${name}/page.js`)
    .then((page) => page.show(node, rest.join("/")))
    .catch((error) => node.replaceChildren(el("p", { class: "problem", role: "alert" }, error.message)));
}

await introduce();
const settings = await call("GET", "/api/settings").catch(() => null);
await speak(settings?.prop.language, sessionStorage.language);
document.querySelector("#language").onchange = ({ target }) => speak(null, (sessionStorage.language = target.value)).then(open);
const signOut = document.querySelector("#sign-out");
signOut.hidden = !settings?.web.owner_token;
signOut.onclick = () =>
  call("POST", "/api/logout", {}).then(
    () => location.reload(),
    (error) => signOut.after(el("p", { class: "problem", role: "alert" }, error.message)),
  );
// While a step loads, the empty page scrolls to its top, which can put the menu under the second half of a double tap.
document.querySelector("nav").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
addEventListener("hashchange", open);
open();
