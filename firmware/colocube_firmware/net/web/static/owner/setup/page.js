// The first visit. Each step has its own address and saves as it is left, so reloading and going back lose nothing.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { call } from "../api.js";
import { chooseLanguage, chooseName, chooseUse } from "./choices.js";
import { play, printManual } from "./finish.js";
import { chooseLevel } from "./level.js";
import { lineUp } from "./panels.js";
import { checkParts } from "./parts.js";
import { chooseReward } from "./reward.js";
import { stepPage } from "./step.js";

const steps = () => ({
  use: [_("What is the prop for?"), chooseUse],
  language: [_("Which language?"), chooseLanguage],
  name: [_("What is the prop called?"), chooseName],
  level: [_("Level and time"), chooseLevel],
  reward: [_("What does a solve give?"), chooseReward],
  parts: [_("Check the parts"), checkParts],
  panels: [_("Line up the panels"), lineUp],
  manual: [_("Print the manual"), printManual],
  play: [_("Play a game"), play],
});

const styled = new Promise((done) => document.head.append(el("link", { rel: "stylesheet", href: "/static/owner/setup/page.css", onload: done, onerror: done })));

export async function show(node, rest) {
  const [setup, settings] = await Promise.all([call("GET", "/api/setup"), call("GET", "/api/settings"), styled]);
  if (!node.isConnected) return;
  if (setup.done && !location.hash.startsWith("#setup")) return location.replace("#settings");

  const names = Object.keys(steps());
  const [asked, ...more] = rest.split("/");
  // The prop keeps the place, so that another tab or phone goes on from there.
  if (!asked && !setup.done && names.includes(setup.step)) return location.replace(`#setup/${setup.step}`);
  const place = Math.max(0, names.indexOf(asked));
  const name = names[place];
  if (asked && !setup.done && name !== setup.step) await call("POST", "/api/setup/step", { step: name }).catch(() => {});
  if (!node.isConnected) return;

  const [title, fillIn] = steps()[name];
  const heading = el("h2", { tabindex: -1 }, title);
  const page = stepPage(names[place - 1], names[place + 1]);
  node.classList.add("setup");
  node.append(el("div", {}, el("p", { class: "muted" }, _("Step {number} of {of}", { number: place + 1, of: names.length })), heading), page.node);
  const leave = await fillIn(page, { setup, settings, more });
  // On a phone the shell's menu would push the choices off the screen.
  if (asked && node.isConnected) {
    heading.focus({ preventScroll: true });
    node.scrollIntoView();
  }
  return leave;
}
