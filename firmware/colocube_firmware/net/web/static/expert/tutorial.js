// A lesson, a question at a time.
import { el } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { notebook } from "./notebook.js";

export function tutorial({ steps, worksheet }, module) {
  const bookmark = notebook(`lesson-${module.name}`);
  const root = el("section", { class: "card stack tutorial" });
  const [href, onward] = worksheet ? ["#worksheet", _("Open the worksheet")] : ["#tables", _("Read the manual")];

  function show(index, focus = true) {
    bookmark.write(index);
    const step = steps[index];
    const heading = el("h2", { tabindex: -1 }, step.title);
    const feedback = el("p", { class: "feedback", role: "status" });
    const next = el("button", { class: "primary", hidden: Boolean(step.ask), onclick: () => show(index + 1) }, _("Next"));
    const last = index === steps.length - 1;

    function answer(right, text) {
      feedback.className = `feedback ${right ? "right" : "wrong"}`;
      feedback.textContent = `${right ? "✓" : "✗"} ${text}`;
      if (right) {
        for (const button of question.querySelectorAll("button")) button.disabled = true;
        next.hidden = false;
        next.focus();
      }
      feedback.scrollIntoView({ block: "nearest" });
    }

    const question = el("div", { class: "stack" }, step.ask && step.ask(answer));
    root.replaceChildren(
      el("progress", { max: steps.length - 1, value: index, "aria-label": _("Progress") }),
      heading,
      el("div", { class: "stack" }, step.scene, el("p", {}, step.text), step.aid),
      question,
      feedback,
      el(
        "div",
        { class: "row" },
        index > 0 && el("button", { onclick: () => show(last ? 0 : index - 1) }, last ? pgettext("lesson", "Start again") : _("Previous")),
        last ? el("a", { class: "button primary", href }, onward) : next,
      ),
    );
    if (focus) heading.focus();
  }

  show(Math.min(bookmark.read() || 0, steps.length - 1), false);
  return root;
}
