"""The manual's tables and examples, worked out by the engine so that they can't disagree with the prop."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import NamedTuple

from colocube_engine import (
    CUBES,
    FAVOURED,
    Color,
    Cube,
    Game,
    Half,
    Rules,
    Run,
    best_presses,
    judge,
    start,
    step,
)
from colocube_engine.actions import Press
from colocube_engine.colocuber import value
from colocube_engine.cubes import NUMBERS
from colocube_engine.message import within_reach
from colocube_engine.module import Option
from colocube_engine.working import Working, working

_DEAL = tuple(map(Cube.parse, ("B5", "C8", "R3", "G6")))
_FIRST_PRESS = Press("back", 20)
# Pile, opponent, player: one of each way to decide a round.
_EXERCISES = ((None, "G4", "Y6"), (Color.YELLOW, "M2", "R1"), (Color.CYAN, "W3", "B7"))


class Tips(NamedTuple):
    colors: dict[Color | None, dict[int, Color]]
    """By the top of the pile and the opponent's number: the colour whose cubes win most often."""
    rate: float
    """How often a cube of that colour wins."""
    blind_rate: float


class Round(NamedTuple):
    half: Half
    second: int
    working: Working
    player_wins: int
    opponent_wins: int


@cache
def tips() -> Tips:
    # Pairs of cubes with equal values share a verdict, which spares a Pi nine tenths of the judging.
    samples: dict[tuple[int, int], tuple[Cube, Cube]] = {}
    tallies: dict[tuple[int, Color], Counter[tuple[int, int]]] = defaultdict(Counter)
    for opponent in CUBES:
        for player in within_reach(opponent) - {opponent}:
            values = value(player, opponent), value(opponent, player)
            samples[values] = player, opponent
            tallies[opponent.number, player.color][values] += 1

    colors: dict[Color | None, dict[int, Color]] = {}
    best: list[float] = []
    every: list[float] = []
    for discard in FAVOURED:
        wins = [values for values, pair in samples.items() if judge(*pair, discard).winner == "player"]
        for number in NUMBERS:
            rates = {c: sum(tallies[number, c][v] for v in wins) / tallies[number, c].total() for c in Color}
            colors.setdefault(discard, {})[number] = color = max(rates, key=rates.__getitem__)
            best.append(rates[color])
            every += rates.values()
    return Tips(colors, fmean(best), fmean(every))


def example_game(rules: Rules) -> Iterator[Round]:
    """A game played to its solve, with the tips' colours where a win is wanted."""
    run, _ = start(rules, 0, 0.0, _DEAL)
    press = _FIRST_PRESS
    while not run.over:
        run, _ = step(run, press, 0.0)
        game = _game(run)
        assert game.player
        shown = working(judge(game.player, game.opponent, game.discard))
        run, _ = step(run, Press(shown.halves[0], press.second), 0.0)
        game = _game(run)
        yield Round(press.half, press.second, shown, game.player_wins, game.opponent_wins)

        if not run.over:
            press = _instructive_press(run)


def _game(run: Run) -> Game:
    assert isinstance(run.game, Game)
    return run.game


def _instructive_press(run: Run) -> Press:
    game = _game(run)

    def dullness(option: Option) -> tuple[bool, ...]:
        assert option.cube
        return (
            option.cube.color != tips().colors[game.discard][game.opponent.number]
            and option.outcome == "win",
            option.outcome == "tie",
            judge(option.cube, game.opponent, game.discard).rule != "favoured",
            option.cube.number == game.opponent.number,
        )

    option = min(best_presses(run), key=dullness)
    return Press(option.half, option.second)


def exercises() -> list[Working]:
    return [working(judge(Cube.parse(ours), Cube.parse(theirs), pile)) for pile, theirs, ours in _EXERCISES]


def example_round() -> Round:
    return next(example_game(Rules()))


def upset() -> Working:
    """The example's cubes again, on a pile that turns its verdict round."""
    first = example_round().working.verdict
    verdicts = (judge(first.player, first.opponent, color) for color in Color)
    return working(next(verdict for verdict in verdicts if verdict.winner != first.winner))
