// For a config file with mistakes: what they are, and the way back to the settings that last worked.
import { el } from "../../common/dom.js";
import { call } from "../api.js";
import { refusalText, send } from "./asking.js";
import { mistakeText } from "./mistakes.js";
import { say, words } from "./words.js";

export function showBroken(node, form, whenRight, news) {
  const status = el("p", { class: "problem", role: "alert" }, news);

  async function goBack() {
    if (node.inert) return;
    node.inert = true;
    try {
      if (await send(form, "POST", "/api/settings/last-good")) await whenRight();
    } catch (error) {
      status.textContent = error.answer?.mistakes ? error.message : refusalText(error);
      if (error.answer?.reason === "changed") await showAgain();
    }
    node.inert = false;
  }

  async function showAgain() {
    const fresh = await call("GET", "/api/settings/form").catch(() => form);
    await (fresh.mistakes.length ? showBroken(node, fresh, whenRight, words.changed) : whenRight());
  }

  const wayBack = [el("button", { class: "primary", onclick: goBack }, words.goBack), el("p", { class: "muted" }, words.goBackHelp), status];
  node.replaceChildren(
    el(
      "div",
      { class: "settings stack" },
      el("h2", {}, words.broken),
      el("p", {}, words.brokenHelp),
      form.disk && el("p", { class: "card notice" }, words[form.disk]),
      form.last_good && el("div", { class: "card stack" }, wayBack),
      form.mistakes.map(mistakeCard),
      el("p", { class: "muted" }, words.byHand),
    ),
  );
}

function mistakeCard({ key, line, message }) {
  const place = key ?? (line && say("line", { n: line }));
  return el("div", { class: "card stack" }, el("strong", {}, place), el("p", { class: "problem" }, mistakeText(message)));
}
