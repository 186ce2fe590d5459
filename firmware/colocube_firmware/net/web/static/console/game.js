import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { PropView } from "../common/prop.js";
import { $, draw, playing, write } from "./page.js";

const view = new PropView($("mirror"));

const fact = (name, title, ...value) => el("div", {}, el("dt", {}, title), el("dd", { id: `fact-${name}` }, value));

function chips(cubes, piled = false) {
  if (!cubes.length) return el("span", { class: "muted" }, _("None"));
  const all = cubes.map(cubeChip);
  all[0].classList.toggle("on-top", piled);
  return all;
}

export function showMirror(propView, mirror) {
  propView.show(mirror);
  propView.cube.element.setAttribute("aria-label", _("The cube: {cube}", { cube: mirror.cube ?? _("None") }));
}

export function showGame({ state, mirror, module, book_in_play: book }) {
  const { speed, lock, serial } = state;
  showMirror(view, mirror);
  const [cubes, figures] = [true, false].map((wanted) => module.facts.filter(({ value }) => Array.isArray(value) === wanted));
  draw($("facts"), [module, speed, lock, book, serial], () => [
    figures.map(({ name, title, value, note }) => fact(name, title, value, note && [" ", el("small", {}, note)])),
    module.speeds_up && fact("speed", _("Clock speed"), `×${speed}`),
    serial && !figures.some(({ name }) => name === "serial") && fact("serial", _("Serial number"), el("span", { class: "book-mark" }, serial)),
    book && fact("book", _("Code book"), el("span", { class: "book-mark" }, book)),
    lock && fact("lock", _("Lock"), lock === "locked" ? _("Closed") : _("Open")),
  ]);
  $("cubes").hidden = !cubes.length;
  draw($("cubes"), cubes, () => cubes.map(({ name, title, value, piled }) => fact(name, title, chips(value, piled))));
  showModules(state, module);
}

function showModules(state, { titles, place, in_play }) {
  write($("module"), playing(state) ? in_play : "");
  const steps = titles.map((title, n) => ({ title, solved: state.modules[n]?.solved, current: playing(state) && n === place }));
  $("modules").hidden = !steps.length;
  draw($("modules"), steps, () =>
    steps.map(({ title, solved, current }) =>
      el(
        "li",
        { class: solved && "solved", "aria-current": current && "step" },
        el("b", {}, title),
        el("small", {}, solved ? _("Solved") : current ? _("In play") : _("Not solved yet")),
      ),
    ),
  );
}
