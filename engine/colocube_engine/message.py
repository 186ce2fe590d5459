"""The secret message: how a press at one second of the countdown names a cube."""

from functools import cache
from typing import Literal

from colocube_engine.cubes import NUMBERS, Color, Cube

Half = Literal["front", "back"]
HALVES: tuple[Half, ...] = ("front", "back")
SECONDS = range(60)
FEWEST_IN_REACH = 60
"""Against a 1 or a 10."""


def named_color(second: int) -> Color:
    return Color(second % 8 + 1)


def named_number(opponent: Cube, half: Half, second: int) -> int:
    """May fall outside 1..10, in which case the press is ignored."""
    distance = second // 7
    return opponent.number + (distance if half == "back" else -distance)


def named_cube(opponent: Cube, half: Half, second: int) -> Cube | None:
    number = named_number(opponent, half, second)
    return Cube(named_color(second), number) if number in NUMBERS else None


@cache
def messages(number: int) -> tuple[tuple[Half, int, Cube | None], ...]:
    """What each press names against an opponent's cube with this number; its colour plays no part."""
    opponent = Cube(Color.RED, number)
    return tuple((half, second, named_cube(opponent, half, second)) for half in HALVES for second in SECONDS)


def within_reach(opponent: Cube) -> frozenset[Cube]:
    """Every cube that some press names against this one."""
    return _within_reach(opponent.number)


@cache
def _within_reach(number: int) -> frozenset[Cube]:
    return frozenset(cube for _, _, cube in messages(number) if cube)
