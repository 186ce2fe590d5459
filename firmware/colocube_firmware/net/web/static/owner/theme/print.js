// The links to all that can be printed.
import { el } from "../../common/dom.js";
import { levelTitle } from "../../common/levels.js";
import { words } from "./words.js";

const PATHS = { manual: "/manual", cards: "/manual/cards", sheet: "/manual/sheet", sign: "/manual/sign" };

export function printLinks({ levels, level, language }) {
  const chosen = { level, paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4", lang: language };
  const links = Object.keys(PATHS).map((name) => el("a", { class: "button", target: "_blank" }, words[name]));
  const point = () => Object.values(PATHS).forEach((path, place) => (links[place].href = `${path}?${new URLSearchParams(chosen)}`));

  function select(name, options) {
    const onchange = ({ target }) => {
      chosen[name] = target.value;
      point();
    };
    const listed = options.map(([value, text]) => el("option", { value, selected: value === chosen[name] }, text));
    return el("label", {}, words[name], el("select", { name, onchange }, listed));
  }

  point();
  return [
    el("p", { class: "muted" }, words.printHelp),
    el(
      "div",
      { class: "row" },
      select("level", levels.map((name) => [name, levelTitle(name)])),
      select("paper", [["a4", "A4"], ["letter", "Letter"]]),
      select("lang", [["en", "English"], ["ja", "日本語"]]),
    ),
    el("div", { class: "pair" }, links),
  ];
}
