// The links to all that can be printed.
import { el } from "../../common/dom.js";
import { _, languages } from "../../common/gettext.js";
import { usualPaper } from "../../common/paper.js";
import { draft } from "../settings/draft.js";

const PATHS = { manual: "/manual", cards: "/manual/cards", sheet: "/manual/sheet", sign: "/manual/sign" };

export function printLinks({ levels, level, language }, save) {
  const chosen = { level, paper: usualPaper, lang: language };
  const titles = {
    manual: _("The manual"),
    cards: _("Clue cards to hide"),
    sheet: _("The game master's sheet"),
    sign: _("The table sign"),
  };
  const links = Object.keys(PATHS).map((name) => el("a", { class: "button", target: "_blank" }, titles[name]));
  const point = () => Object.values(PATHS).forEach((path, place) => (links[place].href = `${path}?${new URLSearchParams(chosen)}`));

  function select(name, label, options) {
    const onchange = ({ target }) => {
      chosen[name] = target.value;
      point();
    };
    const listed = options.map(([value, text]) => el("option", { value, selected: value === chosen[name] }, text));
    return el("label", {}, label, el("select", { name, onchange }, listed));
  }

  const buttons = el("div", { class: "pair" }, links);
  const saveFirst = el("button", { class: "primary", onclick: save }, _("Save your changes, to print them"));
  const holdBack = (unsaved) => ([buttons.hidden, saveFirst.hidden] = [unsaved, !unsaved]);

  point();
  const parts = [
    el("p", { class: "muted" }, _("Each opens with what is saved. Print it from your browser, with the browser's headers and footers off.")),
    draft.changes.size > 0 && el("a", { href: "#settings" }, _("Some settings are not saved yet, and would be missing from the print.")),
    el(
      "div",
      { class: "row" },
      select("level", _("Level"), levels.map(({ name, title }) => [name, title])),
      select("paper", _("Paper"), [["a4", "A4"], ["letter", "Letter"]]),
      select("lang", _("Language"), Object.entries(languages)),
    ),
    buttons,
    saveFirst,
  ];
  return { parts, holdBack };
}
