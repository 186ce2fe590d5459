"""All that the console says about a run in play, as one message."""

from typing import Any

from colocube_engine import Run, best_presses, step
from colocube_engine.actions import Forgive
from colocube_firmware.common.words import Text, sentences
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.parts.nouns import spoken
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.puzzle.coach.answer import NAMING_HINT, Adviser, Answer, Occasion
from colocube_firmware.puzzle.coach.stakes import Stakes


class LiveCoach:
    """Keep one for all consoles: it remembers its working, though a new one would say the same."""

    def __init__(self) -> None:
        self._adviser = Adviser()

    def message(self, record: RunRecord | None, now: float) -> dict[str, Any] | None:
        """None unless a run is in play. It gives the code book away, so it is for the game master alone.

        answer
          kind     "press" (`half` at `second`, in `wait` s of running clock, 0 for now; a lockout is
                   allowed for), "judge" (`half` at any second), "too_late" (no second that helps is left)
                   or "trapped" (every press that counts is a strike, and the other fields are absent).
          half, second, wait, cube, outcome    As in the engine's `Option`.
          either   True if both buttons will do, at any second.
          then     If they miss it: {half, second, cube, outcome, wait}, or null if no chance follows.
                   It is always the answer that comes next.
        dial       A letter for each press, front at :00 to :59 and then back: w(in), l(ose), t(ie),
                   i(gnored) or s(trike).
        has_choices  Without choices, w is simply a right press.
        strike     What the next one does: `ends_run` (null, "strikes" or "time"), `forgivable` (whether
                   Forgive will work after it), `time` and `lockout` in seconds, `speed` (null: as now).
        says       Whole sentences to show as they are. The last two may be "".
          why      Goes under the answer, whatever its kind.
          stakes   What the next strike does.
          warning  Of a trap, while the team can still steer round it.
          aside    Goes by `then`: a lockout, or that the answer leaves the cube that a hint named.
        hints      Those given for the position in play, as they were said.
        """
        if record is None or record.run.over:
            return None
        run, adviser, coach = record.run, self._adviser, kit_of(record.run.game.name).coach
        answer, stakes = adviser.answer(record, now), Stakes.of(run, now)
        either = answer.kind == "judge" and len({option.half for option in best_presses(run)}) == 2
        locked = Text("The buttons are locked after the strike.") if run.lockout(now) else ""
        says = {
            "why": _why(run, now, answer),
            "stakes": stakes.told(coach.after_strike),
            "warning": coach.warning(run.game, run.rules) if answer.kind in ("press", "too_late") else "",
            "aside": locked or _leaving_the_hint(answer),
        }
        hints = [_hint(place, occasion) for place, occasion in enumerate(adviser.occasions)]
        return {
            "answer": answer.json() | {"either": either},
            "dial": adviser.dial,
            "has_choices": coach.has_choices,
            "strike": {**stakes._asdict(), "forgivable": stakes.ends_run is None},
            "says": says,
            "hints": hints,
        }


def _why(run: Run, now: float, answer: Answer) -> Text:
    coach = kit_of(run.game.name).coach
    if answer.option is None:
        stakes = Stakes.of(run, now)
        why, _ = coach.trapped(fatal=stakes.ends_run is not None)
        return sentences(why, stakes.told(coach.after_strike), _remedy(run, now))
    if answer.kind == "too_late":
        return Text("No second that helps comes round before 00:00. Add time to give them one.")
    return coach.why(run.game, run.rules, answer.option)


def _hint(place: int, occasion: Occasion) -> Text:
    """The first, second or third (from 0), in the words that it had when it was given."""
    run, now, answer = occasion
    coach = kit_of(run.game.name).coach
    if answer.option is None:
        _, hints = coach.trapped(fatal=Stakes.of(run, now).ends_run is not None)
        return hints[place]
    hint = coach.hints(run.game, run.rules, answer.option)[place]
    if answer.named and answer.named.cube != answer.option.cube:
        return sentences(Text("There is no time left for {cube}.", cube=spoken(answer.named.cube)), hint)
    if answer.kind == "too_late" and place + 1 >= NAMING_HINT:
        return sentences(hint, Text("You will need more time on the clock for this."))
    return hint


def _remedy(run: Run, now: float) -> str:
    """What the game master can do about a strike that can't be avoided."""
    ending = Stakes.of(run, now).ends_run
    if ending is None:
        return Text("You can forgive the strike afterwards.")
    if ending == "time":
        return Text("To keep the run going, add time before they press.")
    forgiving_helps = run.strikes and not Stakes.of(step(run, Forgive(), now)[0], now).ends_run
    return Text("To keep the run going, forgive a strike before they press.") if forgiving_helps else ""


def _leaving_the_hint(answer: Answer) -> str:
    if not (answer.named and answer.option):
        return ""
    cube = answer.named.cube
    if answer.option.cube != cube:
        return Text(
            "The hint's {cube} does not come round in time, so this is another cube.", cube=spoken(cube)
        )
    if answer.then and answer.then.option.cube != cube:
        return Text(
            "This is the last chance for the hint's {cube}. The one after names another cube.",
            cube=spoken(cube),
        )
    return ""
