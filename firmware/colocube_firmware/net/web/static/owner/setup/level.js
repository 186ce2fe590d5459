// The level and its time, with the odds for that choice.
import { minutes } from "../../common/clock.js";
import { el } from "../../common/dom.js";
import { _, ngettext, pgettext } from "../../common/gettext.js";
import { oddsCard } from "../odds.js";
import { hint, option, save } from "./step.js";

export function chooseLevel(page, { setup, settings }) {
  const time = el("input", { name: "minutes", type: "number", inputmode: "decimal", step: "any", required: true, min: 1, max: 99.99 });
  const usual = Object.keys(setup.levels).filter((level) => level === settings.prop.level || settings.prop.offer.includes(level));
  const others = Object.keys(setup.levels).filter((level) => !usual.includes(level) && !setup.levels[level].practice);
  const chosen = () => ({ level: form.elements.level.value, ...setup.levels[form.elements.level.value] });
  const timeText = () => minutes(Math.round(time.valueAsNumber * 60));
  const question = () => ({ level: chosen().level, changes: { [chosen().section]: { time: time.validity.valid ? timeText() : "" } } });
  const odds = oddsCard(question, _("Give a time from 1 to 99 minutes."));

  let typed = false;
  function changed({ target } = {}) {
    if (target === time) typed = time.value !== "";
    else if (!typed) time.value = Number((chosen().seconds / 60).toFixed(2));
    odds.update();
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
    const { title, suits, seconds, takes } = setup.levels[level];
    const count = Math.ceil(seconds / 60);
    const told = takes
      ? ngettext("about {takes} minute, {count} at most", "about {takes} minutes, {count} at most", takes, { takes, count })
      : ngettext("up to {count} minute", "up to {count} minutes", count, { count });
    const length = el("small", { class: "muted" }, told);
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
    odds.node,
    page.foot(el("button", { class: "primary" }, pgettext("first visit", "Next"))),
  );
  page.fill(form);
  changed();
}
