// The levels' names, and what their rules come to. A `level` is what level_facts.py makes.
import { minutes } from "./clock.js";
import { _ } from "./gettext.js";

export const levelName = ({ title, practice }) => (practice ? _("{name} (practice)", { name: title }) : title);

// Sentences on what a strike does, where that is more than to count towards the limit.
export function strikeRules({ strikes, strike_time, strike_lockout, lockout_step }) {
  if (strikes === 1) return [];
  const time = strike_time && minutes(strike_time);
  const cost =
    time && strike_lockout
      ? _("A strike costs {time} and locks the buttons for {seconds} s.", { time, seconds: strike_lockout })
      : (time && _("A strike takes {time} off the clock.", { time })) ||
        (strike_lockout && _("A strike locks the buttons for {seconds} s.", { seconds: strike_lockout }));
  const growth = lockout_step && _("Each one adds {seconds} s to that.", { seconds: lockout_step });
  return [strikes === null && _("Strikes don’t end the run."), cost, growth].filter(Boolean);
}
