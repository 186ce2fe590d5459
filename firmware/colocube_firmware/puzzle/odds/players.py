"""Whole runs on the real engine, by a simulated team or by a player with no book."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from colocube_engine import Cube, Half, Rules, Run, events, judge, named_cube, start, step
from colocube_engine.actions import Press
from colocube_engine.message import HALVES
from colocube_engine.rounds import CORRECT_HALVES
from colocube_firmware.model.events import Entry
from colocube_firmware.model.guessing import is_guess
from colocube_firmware.puzzle.odds import team
from colocube_firmware.puzzle.odds.guesses import Guess, guesses, period

PACE = 1.0
"""Mean seconds that a blind player takes over a press."""


class Player:
    """Made anew for each run."""

    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        """The button to press next, and when."""
        raise NotImplementedError

    def learn(self, event: events.RunEvent) -> None:
        pass


class Team(Player):
    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        now += team.thinking(run, rng)
        press, wait = team.choose(run, now, rng)
        return press.half, now + wait


class Masher(Player):
    """Presses those buttons by turns or, given none, at random."""

    def __init__(self, *halves: Half) -> None:
        self._halves, self._presses = halves, 0

    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        self._presses += 1
        half = self._halves[self._presses % len(self._halves)] if self._halves else rng.choice(HALVES)
        return half, _a_moment_after(now, rng)


class OneSecond(Player):
    """Waits for one second, takes the other button if a press is ignored, and claims every round."""

    def __init__(self, half: Half, second: int) -> None:
        self._half, self._second = half, second

    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        now = _a_moment_after(now, rng)
        if run.game.player:
            return "back", now
        half = self._half
        if run.rules.puzzle != "lookup" and not named_cube(run.game.opponent, half, self._second):
            half = HALVES[half == "front"]
        return _first(run, now, [(half, self._second)])


class Learner(Player):
    """Knows the rules of a book level, judges every round right, and never repeats a wrong answer.

    A patient one waits for the likeliest answer that is left. The other takes the first to come round.
    """

    def __init__(self, patient: bool) -> None:
        self._patient = patient
        self._left: dict[Cube, list[Guess]] = {}
        self._period = 60

    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        now, game, puzzle = _a_moment_after(now, rng), run.game, run.rules.puzzle
        if game.player:
            return CORRECT_HALVES[judge(game.player, game.opponent).winner][0], now
        self._period = period(puzzle)
        left = self._left.setdefault(game.opponent, list(guesses(puzzle, game.opponent)))
        return _first(run, now, left[:1] if self._patient else left)

    def learn(self, event: events.RunEvent) -> None:
        match event:
            case events.Strike(half=half, second=second, game=game):
                self._left[game.opponent].remove((half, second % self._period))
            case events.Matched(half, second, shown):
                self._left[shown] = [(half, second % self._period)]
            case events.Named(half, second, _, game):
                self._left[game.opponent] = [(half, second)]


class Played(NamedTuple):
    run: Run
    ranked: bool


def play(rules: Rules, player: Player, seed: int) -> Played:
    rng, now = Random(seed), 0.0
    run, _ = start(rules, seed, now)
    entries = []
    while not run.over:
        half, now = player.move(run, now + run.lockout(now), rng)
        run, news = step(run, Press(half, run.countdown.shown(now) % 60), now)
        for event in news:
            player.learn(event)
            entries.append(Entry(event, elapsed=now))
    return Played(run, run.status == "solved" and not is_guess(entries, rules))


def _a_moment_after(now: float, rng: Random) -> float:
    return now + PACE * rng.uniform(0.5, 1.5)


def _first(run: Run, now: float, among: Sequence[Guess]) -> tuple[Half, float]:
    shown, cycle = run.countdown.shown(now), period(run.rules.puzzle)
    half, second = min(among, key=lambda guess: (shown - guess[1]) % cycle)
    return half, now + max(0.0, run.countdown.wait_until(shown - (shown - second) % cycle - 0.01, now))
