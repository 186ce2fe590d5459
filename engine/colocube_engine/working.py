"""A round's arithmetic with every step shown, for whoever has to explain it."""

from dataclasses import dataclass

from colocube_engine.colocuber import CORRECT_HALVES, Verdict, factors, value
from colocube_engine.cubes import Cube
from colocube_engine.message import Half


@dataclass(frozen=True)
class Factor:
    theirs: int
    mine: int
    difference: int
    wrapped: int


@dataclass(frozen=True)
class Side:
    cube: Cube
    first: Factor
    second: Factor
    product: int
    value: int
    favoured: bool


@dataclass(frozen=True)
class Working:
    verdict: Verdict
    player: Side
    opponent: Side
    halves: tuple[Half, ...]
    """The buttons that judge the round rightly."""


def working(verdict: Verdict) -> Working:
    player = _side(verdict.player, verdict.opponent, verdict.favoured)
    opponent = _side(verdict.opponent, verdict.player, verdict.favoured)
    return Working(verdict, player, opponent, CORRECT_HALVES[verdict.winner])


def _side(mine: Cube, theirs: Cube, favoured: tuple[int, ...]) -> Side:
    first, second = factors(mine, theirs)
    worth = value(mine, theirs)
    return Side(
        mine,
        Factor(theirs.color.value, mine.number, theirs.color - mine.number, first),
        Factor(theirs.number, mine.color.value, theirs.number - mine.color, second),
        first * second,
        worth,
        worth in favoured,
    )
