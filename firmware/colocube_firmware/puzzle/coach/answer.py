"""The press that the team should make next, held steady until its second has gone by."""

from math import ceil
from typing import Any, Literal, NamedTuple

from colocube_engine import Game, Run, best_presses, options, soonest
from colocube_engine.solver import Advice, Option, streak_threatens
from colocube_firmware.model.run_record import RunRecord

NOTICE = 8.0
"""Real seconds in which to read an answer, say it, and have the team find the button."""
NAMING_HINT = 2
"""The step at which a hint names a cube. From then on the team is working towards that one."""

Kind = Literal["press", "judge", "too_late", "trapped"]


class Answer(NamedTuple):
    kind: Kind
    option: Option | None = None
    """None when every press is a strike."""
    wait: float | None = None
    then: Advice | None = None
    """The next chance, should this one be missed."""

    def json(self) -> dict[str, Any]:
        then = self.then and _press(self.then.option, self.then.wait)
        return {"kind": self.kind, **(_press(self.option, self.wait) if self.option else {}), "then": then}


class Adviser:
    """One for all consoles, so that they agree. What depends only on the cubes is worked out once."""

    def __init__(self) -> None:
        self.dial = ""
        """The first letter of each press's outcome: front at :00 to :59, then back."""
        self.streak_warning = False
        self._game: Game | None = None
        self._best: tuple[Option, ...] = ()
        self._option: Option | None = None
        self._target: Advice | None = None
        self._shown = 0

    def answer(self, record: RunRecord, now: float) -> Answer:
        """For a run that is not over."""
        run = record.run
        if run.game is not self._game:
            self._study(run)
        if not self._best:
            return Answer("trapped")
        if run.game.player:
            return Answer("judge", self._best[-1])

        self._target = target = self._aim(run, now, named=record.hint_step >= NAMING_HINT)
        self._shown = run.countdown.shown(now)
        if target is None:
            self._option = self._option or self._best[0]
            return Answer("too_late", self._option)
        self._option = target.option
        # The moment at which the target leaves the display, and NOTICE more.
        lead = (run.countdown.remaining(now) - target.shown + 1) / run.countdown.speed + NOTICE
        return Answer("press", target.option, target.wait, soonest(run, now, self._best, lead))

    def _study(self, run: Run) -> None:
        self._game, self._best = run.game, best_presses(run)
        self._option = self._target = None
        self.dial = "".join(option.outcome[0] for option in options(run.game, run.rules))
        self.streak_warning = streak_threatens(run.game, run.rules)

    def _aim(self, run: Run, now: float, named: bool) -> Advice | None:
        countdown, held = run.countdown, self._target
        if held and held.shown <= countdown.shown(now) <= self._shown:
            wait = max(0.0, (countdown.remaining(now) - held.shown) / countdown.speed)
            return Advice(held.option, wait, held.shown)
        again = soonest(run, now, (self._option,)) if named and self._option else None
        # In the last seconds, short notice is better than none.
        return again or soonest(run, now, self._best, NOTICE) or soonest(run, now, self._best)


def _press(option: Option, wait: float | None) -> dict[str, Any]:
    return {
        "half": option.half,
        "second": option.second,
        "cube": str(option.cube),
        "outcome": option.outcome,
        "wait": None if wait is None else ceil(round(wait, 3)),
    }
