// The hints to read aloud, and the words on the room's screen.
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { command, complain, post } from "./api.js";
import { $, draw, write } from "./page.js";
import { onTap } from "./taps.js";

const say = (text, action) => command("say", { text }, action);

function hintButton(words, step, shown) {
  const button = el("button", {}, words, el("small", {}, shown ? _("On the room's screen. Tap to clear.") : _("Tap to show on the room's screen.")));
  onTap(button, () => (shown ? say("", _("Clear the screen")) : post(`/api/console/hints/${step + 1}/show`).catch(complain)));
  return button;
}

export function showScreen({ state, coach, settings, on_screen, team_language }) {
  const given = coach?.hints ?? [];
  $("hints-card").classList.toggle("unseen", !given.length);
  // Each step has an item of its own, so that a screen reader speaks only the new one.
  [...$("hints").children].forEach((item, step) => {
    const shown = given[step] === on_screen;
    draw(item, [given[step], shown, settings.spectator], () => {
      const words = given[step] && el("span", { lang: team_language }, given[step]);
      return words && settings.spectator ? hintButton(words, step, shown) : words;
    });
  });
  write($("hint-count"), _("{count} given", { count: state.hints }));
  $("screen-off").hidden = settings.spectator;
  $("screen-form").hidden = $("screen-address").hidden = !settings.spectator;
  write($("screen-address"), _("On the TV, open {address}", { address: `${location.host}/spectator` }));
  $("screen-clear").hidden = $("on-screen").hidden = !on_screen;
  write($("on-screen"), on_screen);
}

$("screen-form").onsubmit = async (event) => {
  event.preventDefault();
  const field = $("screen-text");
  if (field.value.trim() && (await say(field.value, $("screen-show").textContent))) field.value = "";
};
onTap($("screen-clear"), () => say("", _("Clear the screen")));
