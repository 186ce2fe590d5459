// The first three steps: what the prop is for, its language, and the level and time.
import { minutes } from "../../common/clock.js";
import { el } from "../../common/dom.js";
import { inLanguage, language } from "../../common/gettext.js";
import { call } from "../api.js";
import { hint, option, save, say } from "./step.js";
import { t } from "./words.js";

const RETRY_MS = 1000;

export function chooseUse(page, { setup, settings }) {
  const choose = (use) => page.act(() => save(setup.uses[use]).then(page.next));
  const skip = () => call("POST", "/api/setup/done", {}).then(() => location.assign("#settings"));
  page.fill(
    Object.keys(setup.uses).map((use) =>
      el("button", { class: "card answer", "aria-current": use === settings.preset && "true", onclick: choose(use) }, el("b", {}, t(use)), el("span", { class: "muted" }, t(`${use}.text`))),
    ),
    setup.done && hint("use.again"),
    page.foot(setup.done ? page.button("use.keep", page.next) : page.button("use.skip", skip)),
  );
}

export function chooseLanguage(page, { settings }) {
  const choose = (chosen) =>
    page.act(async () => {
      await save({ prop: { language: chosen } });
      sessionStorage.language = chosen;
      page.next();
      if (chosen !== language) location.reload();
    });
  const names = { en: "English", ja: "日本語" };
  page.fill(
    say("language.text"),
    Object.entries(names).map(([code, name]) =>
      el("button", { class: "card answer", lang: code, "aria-current": code === settings.prop.language && "true", onclick: choose(code) }, el("b", {}, name)),
    ),
    page.foot(),
  );
}

export function chooseLevel(page, { setup, settings }) {
  const time = el("input", { name: "minutes", type: "number", inputmode: "decimal", step: "any", required: true, min: 1, max: 99.99 });
  const odds = el("div", { class: "card odds", "aria-live": "polite" });
  const offered = Object.entries(setup.levels).filter(([level, { practice }]) => !practice || level === settings.prop.level);
  const chosen = () => ({ level: form.elements.level.value, ...setup.levels[form.elements.level.value] });
  const timeText = () => minutes(Math.round(time.valueAsNumber * 60));
  const query = () => time.validity.valid && `level=${chosen().level}&time=${timeText()}`;

  // One estimate at a time, and always for what is chosen now.
  let estimating = false;
  async function estimate() {
    odds.replaceChildren(hint(query() ? "odds.working" : "odds.noTime"));
    if (estimating || !query() || !form.isConnected) return;
    estimating = true;
    const asked = query();
    const answer = await call("GET", `/api/setup/odds?${asked}`).catch((error) => error);
    estimating = false;
    if (answer.status === 429) setTimeout(estimate, RETRY_MS);
    else if (asked !== query()) estimate();
    else if (answer instanceof Error) odds.replaceChildren(el("p", { class: "problem" }, answer.message));
    else odds.replaceChildren(el("p", {}, answer.text[language]), answer.warning ? el("p", { class: "problem" }, answer.warning[language]) : "");
  }

  function changed({ target } = {}) {
    if (target !== time) time.value = Number((chosen().seconds / 60).toFixed(2));
    estimate();
  }

  // What the owner leaves as it is goes on following the preset.
  function submit() {
    const { level, section, seconds } = chosen();
    const changes = {};
    if (level !== settings.prop.level) changes.prop = { level };
    if (timeText() !== minutes(seconds)) changes[section] = { time: timeText() };
    return save(changes).then(page.next);
  }

  const form = el(
    "form",
    { class: "stack", oninput: changed, onsubmit: page.act(submit) },
    settings.prop.levels && hint("level.picked"),
    el("div", { class: "options", role: "radiogroup", "aria-label": t("level.title") }, offered.map(([level, { title, suits }]) => option("level", level, level === settings.prop.level, inLanguage(title), inLanguage(suits)))),
    el("label", { class: "row" }, t("level.minutes"), time),
    odds,
    page.foot(el("button", { class: "primary" }, t("next"))),
  );
  page.fill(form);
  changed();
}
