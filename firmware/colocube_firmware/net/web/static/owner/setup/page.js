// The first visit. Each step has its own address and saves as it is left, so reloading and going back lose nothing.
import { el } from "../../common/dom.js";
import { call } from "../api.js";
import { chooseLanguage, chooseLevel, chooseUse } from "./choices.js";
import { play, printManual } from "./finish.js";
import { lineUp } from "./panels.js";
import { checkParts } from "./parts.js";
import { stepPage } from "./step.js";
import { t } from "./words.js";

const STEPS = { use: chooseUse, language: chooseLanguage, level: chooseLevel, parts: checkParts, panels: lineUp, manual: printManual, play };
const NAMES = Object.keys(STEPS);

const styled = new Promise((done) => document.head.append(el("link", { rel: "stylesheet", href: "/static/owner/setup/page.css", onload: done, onerror: done })));

export async function show(node, rest) {
  const [setup, settings] = await Promise.all([call("GET", "/api/setup"), call("GET", "/api/settings"), styled]);
  if (!node.isConnected) return;
  if (setup.done && !location.hash.startsWith("#setup")) return location.replace("#settings");

  const [asked, ...more] = rest.split("/");
  const place = Math.max(0, NAMES.indexOf(asked));
  const name = NAMES[place];
  const heading = el("h2", { tabindex: -1 }, t(`${name}.title`));
  const page = stepPage(NAMES[place - 1], NAMES[place + 1]);
  node.classList.add("setup");
  node.append(el("div", {}, el("p", { class: "muted" }, t("step", { number: place + 1, of: NAMES.length })), heading), page.node);
  const leave = await STEPS[name](page, { setup, settings, more });
  // On a phone the shell's menu would push the choices off the screen.
  if (asked && node.isConnected) {
    heading.focus({ preventScroll: true });
    node.scrollIntoView();
  }
  return leave;
}
