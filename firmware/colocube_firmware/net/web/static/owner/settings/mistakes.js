// What stands in the way of saving, in words.
import { _ } from "../../common/gettext.js";

// The page finds some mistakes itself, and names them in `worded`.
export function mistakeText({ worded, words }) {
  const text =
    { overtaken: _("This was changed elsewhere, so your change to it was dropped."), needed: _("Fill this in.") }[worded] ??
    words;
  return text[0].toUpperCase() + text.slice(1);
}

export const diskText = (trouble) =>
  ({
    unwritable: _("The prop can't write its config file, so no change can be saved. Its disk may be read-only or full."),
    forgets: _("This Pi's disk is read-only. A change works for now, but is lost when the Pi restarts."),
  })[trouble];

export function refusalText({ answer, message }) {
  if (answer?.mistakes) return _("Nothing was saved. Put right what is marked.");
  return {
    playing: _("Nothing was saved: the wiring, the lock and the code book can't change during a run. Save again when it is over."),
    changed: _("Nothing was saved: the settings were changed elsewhere meanwhile. The page now shows that. Look it over, and try again."),
    unwritable: _("The prop can't write its config file, so no change can be saved. Its disk may be read-only or full."),
  }[answer?.reason] ?? message;
}
