// The only page while the prop shows E-01. Once the file is right, the prop starts and serves its usual pages.
import { el } from "../../common/dom.js";
import { _, speak } from "../../common/gettext.js";
import { introduce } from "../../common/live.js";
import { listLanguages } from "../../common/switch.js";
import { call } from "../api.js";
import { showBroken } from "./broken.js";

const node = document.querySelector("main > div");

function waitForTheProp() {
  node.replaceChildren(el("p", { class: "good", role: "status" }, _("The file is right now, and the prop is starting…")));
  const look = async () => {
    const answer = await fetch("/api/state").catch(() => null);
    if (answer && answer.status !== 503) location.reload();
    else setTimeout(look, 500);
  };
  location.hash = "settings";
  look();
}

async function open() {
  try {
    await speak((await call("GET", "/api/settings/form")).values.prop.language, sessionStorage.language);
    const form = await call("GET", "/api/settings/form"); // now in that language
    if (form.mistakes.length) showBroken(node, form, waitForTheProp);
    else waitForTheProp();
  } catch (error) {
    await speak(null, sessionStorage.language);
    node.replaceChildren(el("p", { class: "problem", role: "alert" }, error.message));
  }
  listLanguages(document.querySelector("#language"));
}

document.querySelector("#language").onchange = ({ target }) => ((sessionStorage.language = target.value), open());
await introduce();
open();
