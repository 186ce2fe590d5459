// The dice table, laid out to fill a screen.
import * as dice from "../common/dice.js";
import { el } from "../common/dom.js";

document.head.append(el("link", { rel: "stylesheet", href: new URL("dice.css", import.meta.url) }));

const ASKING = [dice.question, dice.answers, dice.buttons];
const PLAYING = [dice.players, dice.order, dice.felt, dice.moves, newLessons, dice.story];

export function render(container, view) {
  const parts = [dice.wayOut, ...(view.table ? PLAYING : ASKING), dice.rules].map((part) => part(view));
  container.replaceChildren(el("div", { class: view.table ? "dice dice-playing" : "dice dice-asking" }, el("h2", {}, dice.title(view)), parts));
}

// There is room for two.
function newLessons({ lessons, new_lessons }) {
  return dice.lessons(lessons.slice(lessons.length - Math.min(new_lessons, 2)));
}
