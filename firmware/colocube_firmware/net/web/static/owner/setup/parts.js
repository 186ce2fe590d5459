// The self-test, with each of its steps in words.
import { el } from "../../common/dom.js";
import { language } from "../../common/language.js";
import { call } from "../api.js";
import { hint, option, save, say, stopShowing, watch } from "./step.js";
import { t } from "./words.js";

export function checkParts(page, { settings }) {
  let seen;
  // Steps pass too quickly for their fixes to be read, so those wait for the end. Several steps share one.
  const fixes = new Map();

  const length = el("input", { type: "number", required: true, min: 0, max: 1000, value: settings.cube.strip_length });
  const strip = el("label", { class: "row" }, t("parts.strip"), length);
  const body = () => form.elements.body.value;
  const showStrip = () => (strip.hidden = length.disabled = body() !== "budget");
  const saveBody = () => save({ cube: { body: body(), ...(strip.hidden ? {} : { strip_length: length.valueAsNumber }) } });

  async function begin() {
    await saveBody();
    await call("POST", "/api/commands/selftest", {});
    seen = null;
  }

  const form = el(
    "form",
    { class: "stack", oninput: showStrip, onsubmit: page.act(begin) },
    el("div", { class: "options", role: "radiogroup", "aria-label": t("parts.body") }, ["panels", "budget"].map((name) => option("body", name, name === settings.cube.body, t(`body.${name}`)))),
    strip,
    say("parts.text"),
    page.foot(page.button("skip", () => form.reportValidity() && saveBody().then(page.next)), el("button", { class: "primary" }, t("parts.start"))),
  );
  const step = el("div", { class: "card stack", "aria-live": "polite" });

  function follow({ selftest }) {
    if (selftest && selftest.number !== seen?.number) {
      const { step: name, fix } = selftest.text[language];
      if (fix) fixes.set(fix, new Set(fixes.get(fix)).add(name));
      step.replaceChildren(...told(selftest).flat().filter(Boolean));
      if (selftest.done) page.fill(step, hint("parts.onlyYou"), advice(fixes), page.foot(page.button("parts.again", begin), page.button("next", page.next, true)));
      else if (!seen || seen.done) page.fill(step, hint("parts.buttons"), hint("parts.askew"), page.foot(page.button("stop", stopShowing)));
      seen = selftest;
    } else if (!selftest && seen && !seen.done) {
      seen = null;
      page.fill(el("p", { class: "problem" }, t("parts.stopped")), advice(fixes), form);
    }
  }

  page.fill(say("parts.body"), form);
  showStrip();
  watch(page.node, follow);
  // Changing the page's language leaves and comes back at once.
  return () => seen && location.hash !== "#setup/parts" && stopShowing();
}

function told({ number, of, done, text }) {
  const { step, expect, problems } = text[language];
  return [
    el("h3", {}, `${number}/${of} `, capital(step)),
    el("progress", { value: number, max: of, "aria-hidden": "true" }),
    el("p", { class: done && (problems.length ? "problem" : "good") }, expect),
    problems.map((problem) => el("p", { class: "problem" }, problem)),
    problems.length > 0 && hint("parts.keys"),
  ];
}

function advice(fixes) {
  const lines = [...fixes].map(([fix, steps]) => el("p", {}, el("b", {}, capital([...steps].join(t("comma")))), el("br"), fix));
  return el("details", {}, el("summary", {}, t("parts.fix")), el("div", { class: "stack" }, hint("parts.keys"), lines));
}

const capital = (text) => text[0].toUpperCase() + text.slice(1);
