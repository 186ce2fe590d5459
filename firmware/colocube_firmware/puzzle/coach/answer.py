"""The press that the team should make next, held steady until its second has gone by.

The answer follows from the record alone. So every console agrees, a restart changes nothing, and what
was on the screen when a hint was given can be worked out again.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any, Literal, NamedTuple

from colocube_engine import Run, best_presses, events, options
from colocube_engine.module import Option
from colocube_engine.solver import Advice
from colocube_firmware.kits import kit_of
from colocube_firmware.model.events import Event, HintGiven
from colocube_firmware.model.run_record import Move, RunRecord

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
    named: Option | None = None
    """The press that the hints have led the team to so far."""

    def json(self) -> dict[str, Any]:
        then = self.then and _press(self.then.option, self.then.wait)
        return {"kind": self.kind, **(_press(self.option, self.wait) if self.option else {}), "then": then}


class Occasion(NamedTuple):
    """How things stood when a hint was given."""

    run: Run
    now: float
    answer: Answer


class Chance(NamedTuple):
    shown: int
    option: Option


@dataclass(frozen=True)
class Plan:
    """The chances to offer one after another, as they were laid out at `now`."""

    run: Run
    now: float
    named: Option | None = None
    held: Chance | None = None
    """The chance that was on offer already, which needs no fresh notice."""

    @cached_property
    def best(self) -> tuple[Option, ...]:
        return best_presses(self.run)

    @cached_property
    def chances(self) -> list[Chance]:
        chances = [self.held] if self.held else []
        if self.named:
            self._extend(chances, (self.named,), NOTICE)
        self._extend(chances, self.best, NOTICE)
        self._extend(chances, self.best, 0.0)  # in the last seconds, short notice is better than none
        return chances

    def ahead(self, shown: int) -> list[Chance]:
        return [chance for chance in self.chances if chance.shown <= shown][:2]

    def answer(self, run: Run, now: float) -> Answer:
        if not self.best:
            return Answer("trapped")
        if not run.game.timed:
            return Answer("judge", self.best[-1])
        countdown = run.countdown
        advice = [
            Advice(option, max(run.deaf_for(now), countdown.wait_until(shown, now)), shown)
            for shown, option in self.ahead(countdown.shown(now))
        ]
        if not advice:
            return Answer("too_late", self.named or self.best[0], named=self.named)
        return Answer("press", advice[0].option, advice[0].wait, next(iter(advice[1:]), None), self.named)

    def _extend(self, chances: list[Chance], among: tuple[Option, ...], notice: float) -> None:
        countdown, now = self.run.countdown, self.now
        by_second = {option.second: option for option in among}
        first = chances[-1].shown - 1 if chances else countdown.shown(now)
        told = countdown.wait_until(first, now) if chances else 0.0
        lockout = self.run.deaf_for(now)
        # With notice to spare, pass over a second that is partly locked out.
        opens = lockout + (0.999 / countdown.speed if lockout and notice else 0.0)
        for shown in range(first, 0, -1):
            if option := by_second.get(shown % 60):
                leaves = countdown.wait_until(shown - 1, now)
                if leaves > max(told + notice, opens) + 1e-6:
                    chances.append(Chance(shown, option))
                    told = leaves


class Adviser:
    """Plays the record's moves again, each once, to know what was on offer at every one of them."""

    def __init__(self) -> None:
        self.dial = ""
        """The first letter of each press's outcome: front at :00 to :59, then back."""
        self.occasions: list[Occasion] = []
        """One for each hint given for the cubes on the table."""
        self._replay: RunRecord | None = None
        self._seen: tuple[Move, ...] = ()
        self._plan: Plan

    def answer(self, record: RunRecord, now: float) -> Answer:
        """For a run that is not over."""
        run, replay = record.run, self._replay
        if not (
            replay and replay.opening == record.opening and self._seen == record.moves[: len(self._seen)]
        ):
            replay, self._seen, self.occasions = RunRecord.begin(record.opening, 0.0), (), []
            self._plan = Plan(replay.run, 0.0)
        for move in record.moves[len(self._seen) :]:
            replay = self._follow(replay, move)
        self._replay, self._seen = replay, record.moves
        self.dial = "".join(option.outcome[0] for option in options(run.game, run.rules))
        return self._plan.answer(run, now)

    def _follow(self, before: RunRecord, move: Move) -> RunRecord:
        after = replace(before, entries=(), moves=()).after(move.action, move.elapsed)
        run, now, news = after.run, move.elapsed, [entry.event for entry in after.entries]
        if run.game is not before.run.game:
            self._plan, self.occasions = Plan(run, now), []
        elif any(map(_moves_the_clock, news)) or run.lockout(now) < before.run.lockout(now):
            self._plan = Plan(run, now, self._plan.named)
        elif any(isinstance(event, HintGiven) for event in news):
            answer = self._plan.answer(run, now)
            self.occasions.append(Occasion(run, now, answer))
            if after.hint_step >= NAMING_HINT and run.game.timed and kit_of(run.game.name).coach.has_choices:
                held = next(iter(self._plan.ahead(run.countdown.shown(now))), None)
                self._plan = Plan(run, now, answer.option, held)
        return after


def _moves_the_clock(event: Event) -> bool:
    if isinstance(event, events.ClockFollowed):
        return event.jump != 0
    return isinstance(event, events.TimeAdded | events.Revived)


def _press(option: Option, wait: float | None) -> dict[str, Any]:
    return {
        "half": option.half,
        "second": option.second,
        "cube": option.cube and str(option.cube),
        "outcome": option.outcome,
        "wait": None if wait is None else ceil(round(wait, 3)),
    }
