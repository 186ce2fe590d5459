// What the first visit's steps have in common.
import { el } from "../../common/dom.js";
import { language } from "../../common/language.js";
import { call } from "../api.js";
import { t } from "./words.js";

const DOUBLE_TAP_MS = 350;
const LOOK_EVERY_MS = 500;

export const say = (key, values) => el("p", {}, t(key, values));
export const hint = (key, values) => el("p", { class: "muted" }, t(key, values));
export const stopShowing = () => call("DELETE", "/api/setup/showing").catch(() => {});

export function stepPage(before, after) {
  const body = el("div", { class: "stack" });
  const problem = el("p", { class: "problem", role: "alert" });
  let busy = false;
  let settling;

  // New buttons come up under the finger, and must not take the second half of a double tap.
  function fill(...children) {
    body.replaceChildren(...children.flat().filter(Boolean));
    body.style.pointerEvents = "none";
    clearTimeout(settling);
    settling = setTimeout(() => (body.style.pointerEvents = ""), DOUBLE_TAP_MS);
  }

  function complain(error) {
    problem.textContent = error.answer?.reason === "not_now" || error.answer?.reason === "playing" ? t("playing") : error.message;
    problem.scrollIntoView({ block: "nearest" });
  }

  // Makes a handler that shows its error, and takes no second tap while it works.
  const act = (action) => async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      complain(error);
    }
    busy = false;
  };

  const button = (key, action, primary) => el("button", { type: "button", class: primary && "primary", onclick: act(action) }, t(key));
  const next = () => body.isConnected && location.assign(`#setup/${after}`);
  const back = before && el("a", { class: "button", href: `#setup/${before}` }, t("back"));
  return {
    node: el("div", { class: "stack" }, body, problem),
    fill,
    foot: (...buttons) => el("div", { class: "foot" }, back, buttons),
    act,
    button,
    next,
  };
}

export function option(group, value, checked, title, text) {
  return el("label", { class: "card option" }, el("input", { type: "radio", name: group, value, checked }), el("span", {}, el("b", {}, title), text && el("span", { class: "muted" }, text)));
}

// The owner's tap has confirmed the wiring that it sends. Any other warning is put to them first.
export async function save(changes) {
  try {
    return await call("PATCH", "/api/settings", changes);
  } catch (error) {
    const risks = error.answer?.confirm;
    if (!risks) throw error;
    const meant = new Set(Object.keys(changes.cube ?? {}).map((name) => `cube.${name}`));
    const warnings = risks.map((risk) => (meant.has(risk.key) ? `${risk.key}: ${risk[language]}` : risk[language])).join("\n");
    if (!risks.every(({ key }) => meant.delete(key)) && !confirm(warnings)) throw new Error(t("notSaved"));
    return call("PATCH", "/api/settings?confirm=true", changes);
  }
}

// Tells what is on the cube, for as long as the node is on the page.
export async function watch(node, tell) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, LOOK_EVERY_MS));
    if (!node.isConnected) return;
    await call("GET", "/api/setup/showing").then(tell, () => {});
  }
}
