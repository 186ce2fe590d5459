"""A run as a string of attempts, each from a new game to a solve or a strike.

What happens within an attempt depends neither on the time nor on the strikes. So a sample of attempts is
played once, and then strung together by arithmetic under any settings.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from colocube_engine import CUBES, Cube, Rules, judge, named_cube, start, step
from colocube_engine.message import messages
from colocube_engine.rules import MAX_TIME, STEADY
from colocube_firmware.puzzle.odds import team
from colocube_firmware.puzzle.odds.guesses import Guess
from colocube_firmware.puzzle.odds.players import PACE

TEAM_PRESSES = 700
LUCKY_SOLVES, MOST_BLIND_ATTEMPTS = 500, 5000
"""Blind attempts are played until either is reached, as a rare solve needs the larger sample."""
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

    def allows(self, thought: float, waited: float) -> bool:
        return thought * self._speed + waited < self._left

    def spend(self, thought: float, waited: float) -> None:
        self._left -= thought * self._speed + waited
        self.elapsed += thought + waited / self._speed

    def strike(self) -> None:
        self._strikes += 1
        self._speed = self._rules.speed(self._strikes)
        self._left -= self._rules.strike_time
        self.spend(self._rules.strike_lockout, 0.0)


def strung(rules: Rules, attempts: Sequence[Attempt], head_start: float = 0.0) -> tuple[float, list[float]]:
    """The share of runs that are solved, and the real seconds that each of those took."""
    rng, times = Random(0), []
    runs = used = 0
    while runs < RUNS and used < MOST_STRUNG:
        runs, clock = runs + 1, Clock(rules)
        clock.spend(0.0, -head_start)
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
    return replace(rules, time=MAX_TIME, strikes=1, speeds=STEADY, book=0, strike_time=0, strike_lockout=0)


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


@lru_cache(maxsize=16)
def blind_attempts(rules: Rules, fixed: Guess | None) -> tuple[Attempt, ...]:
    """At the card game, by a player who claims every round: with that one press, or hammering back."""
    rng, attempts, solves = Random(0), list[Attempt](), 0
    while solves < LUCKY_SOLVES and len(attempts) < MOST_BLIND_ATTEMPTS:
        attempts.append(_blind_attempt(rules, fixed, rng))
        solves += attempts[-1].ending == "solved"
    return tuple(attempts)


def _blind_attempt(rules: Rules, fixed: Guess | None, rng: Random) -> Attempt:
    """Ten times as quick as the engine, since a lost round that is claimed ends the attempt."""
    played = set[Cube]()
    discard, wins, streak = None, 0, 0
    thought = waited = 0.0
    while True:
        if (opponent := rng.choice(CUBES)) in played:
            continue
        played.add(opponent)
        cube, wait = _blind_message(opponent, fixed, rng)
        thought, waited = thought + (0.0 if fixed else 2 * PACE), waited + wait
        if cube is None or cube in played:
            return Attempt("strike", thought, waited)
        played.add(cube)
        winner = judge(cube, opponent, discard).winner
        streak = streak + 1 if winner == "player" else 0
        if winner == "opponent" or rules.forbids_streak(streak):
            return Attempt("strike", thought, waited)
        if winner == "player":
            discard, wins = cube.color, wins + 1
        if wins == rules.wins:
            return Attempt("solved", thought, waited)


def _blind_message(opponent: Cube, fixed: Guess | None, rng: Random) -> tuple[Cube | None, float]:
    """The cube that is named, and the countdown's seconds that go by first."""
    if fixed:
        half, second = fixed
        other = named_cube(opponent, "front" if half == "back" else "back", second)
        return named_cube(opponent, half, second) or other, 60.0
    backs = messages(opponent.number)[60:]
    highest = min(59, 7 * (10 - opponent.number) + 6)
    second = rng.randrange(60)
    return backs[min(second, highest)][2], max(0, second - highest)
