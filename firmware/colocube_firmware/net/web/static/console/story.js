// The owner's words, for the game master to read out: the story before a run, and the ending after it.
import { el } from "../common/dom.js";
import { endingOf, storyOf, theme } from "../common/theme.js";
import { $, draw } from "./page.js";

export function showStory({ status }) {
  draw($("ending"), [status, theme], () => endingOf(status));
  $("ending").hidden = !$("ending").textContent;
  $("story").hidden = !theme.title && !theme.story;
  draw($("story"), [theme], () => [theme.title && el("h2", {}, theme.title), storyOf(theme)]);
}
