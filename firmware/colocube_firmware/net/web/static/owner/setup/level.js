// The level and its time, with the odds for that choice.
import { minutes } from "../../common/clock.js";
import { el } from "../../common/dom.js";
import { _, ngettext, pgettext } from "../../common/gettext.js";
import { call } from "../api.js";
import { hint, option, save } from "./step.js";

const RETRY_MS = 1000;

export function chooseLevel(page, { setup, settings }) {
  const time = el("input", { name: "minutes", type: "number", inputmode: "decimal", step: "any", required: true, min: 1, max: 99.99 });
  const odds = el("div", { class: "card odds", "aria-live": "polite" });
  const usual = Object.keys(setup.levels).filter((level) => level === settings.prop.level || settings.prop.offer.includes(level));
  const others = Object.keys(setup.levels).filter((level) => !usual.includes(level) && !setup.levels[level].practice);
  const chosen = () => ({ level: form.elements.level.value, ...setup.levels[form.elements.level.value] });
  const timeText = () => minutes(Math.round(time.valueAsNumber * 60));
  const query = () => time.validity.valid && `level=${chosen().level}&time=${timeText()}`;

  // One estimate at a time, and always for what is chosen now.
  let estimating = false;
  async function estimate() {
    odds.replaceChildren(hint(query() ? _("Working out the odds…") : _("Give a time from 1 to 99 minutes.")));
    if (estimating || !query() || !form.isConnected) return;
    estimating = true;
    const asked = query();
    const answer = await call("GET", `/api/setup/odds?${asked}`).catch((error) => error);
    estimating = false;
    if (answer.status === 429) setTimeout(estimate, RETRY_MS);
    else if (asked !== query()) estimate();
    else if (answer instanceof Error) odds.replaceChildren(el("p", { class: "problem" }, answer.message));
    else odds.replaceChildren(el("p", {}, answer.text), answer.warning ? el("p", { class: "problem" }, answer.warning) : "");
  }

  let typed = false;
  function changed({ target } = {}) {
    if (target === time) typed = time.value !== "";
    else if (!typed) time.value = Number((chosen().seconds / 60).toFixed(2));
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

  function levelOption(level) {
    const { title, suits, seconds } = setup.levels[level];
    const count = Math.ceil(seconds / 60);
    const length = el("small", { class: "muted" }, ngettext("up to {count} minute", "up to {count} minutes", count, { count }));
    return option("level", level, level === settings.prop.level, [title, " ", length], suits);
  }

  const form = el(
    "form",
    { class: "stack", oninput: changed, onsubmit: page.act(submit) },
    settings.prop.levels && hint(_("Players pick their own level. This one is for games that you start.")),
    el(
      "div",
      { class: "options", role: "radiogroup", "aria-label": _("Level and time") },
      usual.map(levelOption),
      others.length > 0 && el("details", {}, el("summary", {}, _("More levels")), el("div", { class: "options" }, others.map(levelOption))),
    ),
    el("label", { class: "row" }, _("Minutes allowed"), time),
    odds,
    page.foot(el("button", { class: "primary" }, pgettext("first visit", "Next"))),
  );
  page.fill(form);
  changed();
}
