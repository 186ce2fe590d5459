// For a config file with mistakes: what they are, and the way back to the settings that last worked.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { call } from "../api.js";
import { send } from "./asking.js";
import { diskText, mistakeText, refusalText } from "./mistakes.js";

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
    await (fresh.mistakes.length
      ? showBroken(
          node,
          fresh,
          whenRight,
          _("Nothing was saved: the settings were changed elsewhere meanwhile. The page now shows that. Look it over, and try again."),
        )
      : whenRight());
  }

  const wayBack = [
    el("button", { class: "primary", onclick: goBack }, _("Go back to the settings that last worked")),
    el("p", { class: "muted" }, _("This takes back every edit since then. The broken file is kept on the Pi.")),
    status,
  ];
  node.replaceChildren(
    el(
      "div",
      { class: "settings stack" },
      el("h2", {}, _("The config file has a mistake")),
      el("p", {}, _("With this file the prop can't start, and shows E-01.")),
      form.disk && el("p", { class: "card notice" }, diskText(form.disk)),
      form.last_good && el("div", { class: "card stack" }, wayBack),
      form.mistakes.map(mistakeCard),
      el("p", { class: "muted" }, _("To keep the edits, put these mistakes right in the file on the Pi, and load this page again.")),
    ),
  );
}

function mistakeCard({ key, line, ...mistake }) {
  const place = key ?? (line && _("Line {n}", { n: line }));
  return el("div", { class: "card stack" }, el("strong", {}, place), el("p", { class: "problem" }, mistakeText(mistake)));
}
