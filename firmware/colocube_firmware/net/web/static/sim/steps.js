// What to do next, as [heading, how to go on].
import { _, pgettext } from "../common/gettext.js";

export const steps = () => ({
  offline: [_("No connection"), _("Is colocube sim still running? This page reconnects by itself.")],
  waiting: [_("Ready"), _("This prop waits for its game master. Choose New run.")],
  asleep: [_("Asleep"), _("The prop is dark and ignores its buttons until the room wakes it.")],
  abandoned: [_("Run over"), _("Nobody pressed for too long, so the prop gave the run up. Choose New run to try again.")],
  paused: [_("Paused"), _("The clock has stopped. Resume it from the console or, after a restart, with a press.")],
  solved: [pgettext("simulator", "Solved!"), _("Well played. Choose New run to play again. Its clock starts at once.")],
  failed: [pgettext("failed", "Run over"), _("Choose New run to try again. Its clock starts at once.")],
  levels: [pgettext("simulator", "Pick a level"), _("Front (F) steps, and back (B) chooses.")],
  menu: [_("Operator's menu"), _("Front (F) steps, and back (B) chooses.")],
  selftest: [_("Self-test"), _("The page that started it tells what each step should show.")],
  lining_up: [_("Line up the panels"), _("The owner's page asks what this cube shows.")],
  dice: [_("Dice table"), _("Front (F) steps through the choices, and back (B) confirms.")],
});

function ready(hasPicker, level) {
  const how = hasPicker
    ? _("Press either button to see the choices, beginning with “{level}”. Front steps, and back starts.", { level })
    : _("Press either button to start “{level}”. Its manual says which to press next, and when.", { level });
  return [_("Ready"), how];
}

export function stepOf({ state, view, module, abandoned, start_on_press, has_picker }, level) {
  const all = steps();
  if (view?.gives_up_in !== undefined && state.activity === "puzzle") {
    return [
      _("Still there? {seconds}\u00a0s", { seconds: view.gives_up_in }),
      _("Press either button to keep playing. That press can't cost a strike."),
    ];
  }
  if (state.activity !== "idle" && state.activity in all) return all[state.activity];
  if (state.status === "idle") return start_on_press ? ready(has_picker, level.title) : all.waiting;
  if (state.status !== "running") return all[abandoned ? "abandoned" : state.status];
  if (module.changing) return [_("Module solved!"), _("The next one begins in a moment. Until then, presses do nothing.")];
  if (!state.lockout) return module.step;
  return [
    _("Buttons locked: {seconds}\u00a0s", { seconds: state.lockout }),
    _("After a strike, presses do nothing until the padlock has gone. The clock runs on."),
  ];
}
