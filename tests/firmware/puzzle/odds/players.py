"""Whole runs on the real engine, by a simulated team or by a player with no book."""

from collections.abc import Callable, Sequence
from random import Random

from colocube_engine import Cube, Half, Rules, Run, events, judge, named_cube, start, step
from colocube_engine.actions import Press
from colocube_engine.colocuber import CORRECT_HALVES
from colocube_engine.message import HALVES
from colocube_firmware.puzzle.odds import team
from tests.firmware.puzzle.odds.guesses import Guess, guesses, period
from tests.firmware.puzzle.odds.search import Position, best_plans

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


class Counter(Player):
    """Presses every 3 s. It names with back up to a 5, and judges back except after two backs in a row."""

    _backs = 0

    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        if not run.game.player:
            return "back" if run.game.opponent.number <= 5 else "front", now + 3
        self._backs = (self._backs + 1) % 3
        return "back" if self._backs else "front", now + 3

    def learn(self, event: events.RunEvent) -> None:
        if isinstance(event, events.NewGame):
            self._backs = 0


class Planner(Player):
    """Follows the best blind plan for the card game that names no cube twice."""

    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        now, game, rules = _a_moment_after(now, rng), run.game, run.rules
        plans = best_plans(rules.wins, rules.forbids_streak(rules.wins))
        if game.player:
            return self._judgement, now
        for plan in plans[Position(game.player_wins, game.opponent_wins, game.streak, game.discard)]:
            half, self._judgement = plan.halves[game.opponent.number], plan.judgement
            if named_cube(game.opponent, half, plan.second) not in game.played:
                break
        return _first(run, now, [(half, plan.second)])


class Learner(Player):
    """Knows the rules of a book level, judges every round right, and never repeats a wrong answer.

    A patient one waits for the likeliest answer that is left. The other takes the first to come round.
    """

    def __init__(self, patient: bool) -> None:
        self._patient = patient
        self._left: dict[Cube, list[Guess]] = {}
        self._period = 60

    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        now, game, puzzle = _a_moment_after(now, rng), run.game, run.game.name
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


class Relay(Player):
    """A player for each module of the run, in order. Each learns only from its own presses."""

    def __init__(self, *makers: Callable[[], Player]) -> None:
        self._players = [make() for make in makers]

    def move(self, run: Run, now: float, rng: Random) -> tuple[Half, float]:
        self._playing = self._players[run.place]
        return self._playing.move(run, now, rng)

    def learn(self, event: events.RunEvent) -> None:
        self._playing.learn(event)


def play(rules: Rules, player: Player, seed: int) -> Run:
    rng, now = Random(seed), 0.0
    run, _ = start(rules, seed, now)
    while not run.over:
        half, now = player.move(run, now + run.deaf_for(now), rng)
        run, news = step(run, Press(half, run.countdown.shown(now) % 60), now)
        for event in news:
            player.learn(event)
    return run


def _a_moment_after(now: float, rng: Random) -> float:
    return now + PACE * rng.uniform(0.5, 1.5)


def _first(run: Run, now: float, among: Sequence[Guess]) -> tuple[Half, float]:
    shown, cycle = run.countdown.shown(now), period(run.game.name)
    half, second = min(among, key=lambda guess: (shown - guess[1]) % cycle)
    return half, now + max(0.0, run.countdown.wait_until(shown - (shown - second) % cycle - 0.01, now))
