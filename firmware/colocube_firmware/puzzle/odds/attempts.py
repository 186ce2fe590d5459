"""A team's run as a string of attempts at its modules, each of which ends in a solve or a strike.

What happens within an attempt depends neither on the time nor on the strikes. So a sample of attempts is
played once for each module, and then strung together by arithmetic under any settings.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from colocube_engine import Rules, Run, start, step
from colocube_engine.modules import module_named
from colocube_engine.presses import CHANGEOVER
from colocube_engine.rules import MAX_TIME, STEADY
from colocube_firmware.kits import kit_of
from colocube_firmware.puzzle.odds import team

LEAST_PRESSES, LEAST_ATTEMPTS = 700, 100
RUNS, MOST_STRUNG = 2000, 30_000


class Attempt(NamedTuple):
    thought: float
    """Real seconds."""
    waited: float
    """Seconds of the countdown, which pass sooner once it has sped up."""
    kept: object
    """The progress that the strike left standing. None if the attempt solved the module."""


Sample = Mapping[object, Sequence[Attempt]]
"""By the progress that they began with."""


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


def strung(rules: Rules) -> tuple[float, list[float]]:
    """The share of runs that are solved, and the real seconds that each of those took."""
    samples = [_sample(_alone(module, rules)) for module in rules.modules]
    rng, times = Random(0), []
    runs = used = 0
    while runs < RUNS and used < MOST_STRUNG:
        runs, clock = runs + 1, Clock(rules)
        clock.spend(CHANGEOVER * (len(samples) - 1), 0.0)
        for sample in samples:
            kept: object = 0
            while kept is not None and not clock.over:
                thought, waited, kept = rng.choice(sample.get(kept) or sample[0])
                used += 1
                clock.spend(thought, waited)
                if kept is not None:
                    clock.strike()
        if not clock.over:
            times.append(clock.elapsed)
    return len(times) / runs, times


def _alone(module: str, rules: Rules) -> Rules:
    """With no limit and no cost. One book is as hard as another."""
    return Rules(MAX_TIME, None, STEADY, module_named(module).needed(rules), rules.streak_rule, (module,))


@lru_cache(maxsize=16)
def _sample(rules: Rules) -> Sample:
    """On the real engine."""
    rng, sample = Random(0), defaultdict[object, list[Attempt]](list)
    slips, presses = _slips(kit_of(rules.modules[0]).odds.slip, rng), 0
    for seed in count():
        # A module may depend on the starting minutes.
        run, now = start(replace(rules, time=MAX_TIME - 60 * (seed % 30)), seed, 0.0)[0], 0.0
        while not run.over:
            began_with, strikes, thought, waited = _progress(run), run.strikes, 0.0, 0.0
            while not run.over and run.strikes == strikes:
                thinking = run.deaf_for(now) + team.thinking(run, rng)
                press, wait = team.choose(run, now + thinking, rng, slip=next(slips))
                thought, waited, now = thought + thinking, waited + wait, now + thinking + wait
                run, presses = step(run, press, now)[0], presses + 1
            sample[began_with].append(
                Attempt(thought, waited, None if run.status == "solved" else _progress(run))
            )
        if presses >= LEAST_PRESSES and sum(map(len, sample.values())) >= LEAST_ATTEMPTS:
            break
    return dict(sample)


def _progress(run: Run) -> object:
    return run.game.public.get("player_wins", 0)


def _slips(share: float, rng: Random) -> Iterator[float]:
    """1 for a press that slips and 0 for any other: exactly their share, so that a small sample is fair."""
    while True:
        slips = set(rng.sample(range(LEAST_PRESSES), round(LEAST_PRESSES * share)))
        yield from (float(press in slips) for press in range(LEAST_PRESSES))
