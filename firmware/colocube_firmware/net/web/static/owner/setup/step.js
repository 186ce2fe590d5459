// What the first visit's steps have in common.
import { el } from "../../common/dom.js";
import { _, pgettext } from "../../common/gettext.js";
import { call, callConfirmed, goAhead } from "../api.js";
import { withLinks } from "../keys.js";
import { settle } from "../taps.js";

const LOOK_EVERY_MS = 500;

export const say = (text) => el("p", {}, text);
export const hint = (text) => el("p", { class: "muted" }, text);
export const stopShowing = () => call("DELETE", "/api/setup/showing").catch(() => {});

export function stepPage(before, after) {
  const body = el("div", { class: "stack" });
  const problem = el("p", { class: "problem", role: "alert" });
  let busy = false;

  function fill(...children) {
    body.replaceChildren(...children.flat().filter(Boolean));
    settle(body);
  }

  function complain(error) {
    problem.replaceChildren(error.answer?.reason === "not_now" || error.answer?.reason === "playing" ? _("A game is under way. Reset it on the console, then try again.") : withLinks(error.message));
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

  const button = (label, action, primary) => el("button", { type: "button", class: primary && "primary", onclick: act(action) }, label);
  const next = () => body.isConnected && location.assign(`#setup/${after}`);
  const back = before && el("a", { class: "button", href: `#setup/${before}` }, pgettext("to the step before", "Back"));
  return {
    node: el("div", { class: "stack" }, body, problem),
    fill,
    foot: (...buttons) => el("div", { class: "foot" }, back, buttons),
    act,
    button,
    next,
  };
}

export const answer = (onclick, current, title, text) =>
  el("button", { class: "card answer", "aria-current": current && "true", onclick }, el("b", {}, title), text && el("span", { class: "muted" }, text));

export function option(group, value, checked, title, text) {
  return el("label", { class: "card option" }, el("input", { type: "radio", name: group, value, checked }), el("span", {}, el("b", {}, title), text && el("span", { class: "muted" }, text)));
}

// The owner's tap has confirmed the wiring that it sends. Any other warning is put to them first.
export async function save(changes) {
  const meant = new Set(["cube", "lock", "inputs"].flatMap((part) => Object.keys(changes[part] ?? {}).map((name) => `${part}.${name}`)));
  const agrees = (risks) => risks.every(({ key }) => meant.delete(key)) || goAhead(risks);
  const saved = await callConfirmed(agrees, "PATCH", "/api/settings", changes);
  if (!saved) throw new Error(_("Nothing was saved."));
  return saved;
}

// Tells what is on the cube, for as long as the node is on the page.
export async function watch(node, tell) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, LOOK_EVERY_MS));
    if (!node.isConnected) return;
    await call("GET", "/api/setup/showing").then(tell, () => {});
  }
}
