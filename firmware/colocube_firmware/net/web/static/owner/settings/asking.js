// Sends a change, and asks the owner first wherever the prop says that it needs confirming.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { callConfirmed } from "../api.js";
import { breakable, fullName } from "./fields.js";

export function agreed(...content) {
  const buttons = el(
    "form",
    { method: "dialog", class: "row" },
    el("button", { value: "no", autofocus: true }, _("Cancel")),
    el("button", { value: "yes", class: "danger" }, _("Go ahead")),
  );
  const dialog = el(
    "dialog",
    { class: "card asking", "aria-label": _("Before you go ahead") },
    el("h2", {}, _("Before you go ahead")),
    content,
    buttons,
  );
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => (dialog.remove(), resolve(dialog.returnValue === "yes"))));
}

// Gives the new settings, or null if the owner thought better of it.
export function send(form, method, path, body = {}) {
  const warnings = (risks) =>
    [...new Set(risks.map((risk) => risk.key))].map((key) =>
      el(
        "p",
        {},
        el("strong", {}, fullName(form, key)),
        risks.filter((risk) => risk.key === key).map((risk) => [el("br"), breakable(risk.words)]),
      ),
    );
  return callConfirmed((risks) => agreed(warnings(risks)), method, path, body, { "If-Match": `"${form.revision}"` });
}
