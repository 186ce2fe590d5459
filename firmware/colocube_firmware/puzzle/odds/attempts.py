"""A team's run as a string of attempts, each from a new game to a solve or a strike.

What happens within an attempt depends neither on the time nor on the strikes. So a sample of attempts is
played once, and then strung together by arithmetic under any settings.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from colocube_engine import Rules, start, step
from colocube_engine.rules import MAX_TIME, STEADY
from colocube_firmware.puzzle.odds import team

TEAM_PRESSES = 700
RUNS, MOST_STRUNG = 2000, 30_000


class Attempt(NamedTuple):
    ending: Literal["solved", "strike"]
    thought: float
    """Real seconds."""
    waited: float
    """Seconds of the countdown, which pass sooner once it has sped up."""


class Clock:
    """The countdown and the strikes of one run."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._left = float(rules.time)
        self._strikes = 0
        self._speed = rules.speed(0)
        self.elapsed = 0.0

    @property
    def over(self) -> bool:
        return self._left <= 0 or self._rules.ends_run(self._strikes)

    def spend(self, thought: float, waited: float) -> None:
        self._left -= thought * self._speed + waited
        self.elapsed += thought + waited / self._speed

    def strike(self) -> None:
        self._strikes += 1
        self._speed = self._rules.speed(self._strikes)
        self._left -= self._rules.strike_time
        self.spend(self._rules.lockout(self._strikes), 0.0)


def strung(rules: Rules, attempts: Sequence[Attempt]) -> tuple[float, list[float]]:
    """The share of runs that are solved, and the real seconds that each of those took."""
    rng, times = Random(0), []
    runs = used = 0
    while runs < RUNS and used < MOST_STRUNG:
        runs, clock = runs + 1, Clock(rules)
        while not clock.over:
            ending, thought, waited = rng.choice(attempts)
            used += 1
            clock.spend(thought, waited)
            if ending == "solved" and not clock.over:
                times.append(clock.elapsed)
                break
            clock.strike()
    return len(times) / runs, times


def bare(rules: Rules) -> Rules:
    """The puzzle alone, with no limit and no cost. One book is as hard as another."""
    return replace(
        rules,
        time=MAX_TIME,
        strikes=1,
        speeds=STEADY,
        book=0,
        strike_time=0,
        strike_lockout=0,
        lockout_step=0,
    )


@lru_cache(maxsize=8)
def team_attempts(rules: Rules) -> tuple[Attempt, ...]:
    """On the real engine, under `bare` rules."""
    rng, attempts, presses = Random(0), list[Attempt](), 0
    # Exactly its share of slips, so that a small sample is a fair one.
    slips = rng.sample(range(TEAM_PRESSES), round(TEAM_PRESSES * team.SLIP))
    while presses < TEAM_PRESSES:
        run, _ = start(rules, len(attempts), 0.0)
        thought = waited = 0.0
        while not run.over:
            thought += team.thinking(run, rng)
            press, wait = team.choose(run, thought + waited, rng, slip=float(presses in slips))
            waited, presses = waited + wait, presses + 1
            run, _ = step(run, press, thought + waited)
        attempts.append(Attempt("solved" if run.status == "solved" else "strike", thought, waited))
    return tuple(attempts)
