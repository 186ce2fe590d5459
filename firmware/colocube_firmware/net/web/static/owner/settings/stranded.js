// The only page while the prop shows E-01. Once the file is right, the prop starts and serves its usual pages.
import { el } from "../../common/dom.js";
import { language, otherLanguage, speak } from "../../common/language.js";
import { introduce } from "../../common/live.js";
import { call } from "../api.js";
import { repair } from "./repair.js";
import { words } from "./words.js";

const node = document.querySelector("main > div");

function waitForTheProp() {
  node.replaceChildren(el("p", { class: "good", role: "status" }, words.starting));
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
    const form = await call("GET", "/api/settings/form");
    speak(words, form.values.prop.language, sessionStorage.language);
    if (form.mistakes.length) repair(node, form, waitForTheProp);
    else waitForTheProp();
  } catch (error) {
    speak(words, language, sessionStorage.language);
    node.replaceChildren(el("p", { class: "problem", role: "alert" }, error.message));
  }
}

document.querySelector("#language").onclick = () => ((sessionStorage.language = otherLanguage()), open());
await introduce();
open();
