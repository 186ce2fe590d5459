"""The examples of the levels with a code book. An entry is used only on the page that prints the book."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from colocube_engine import CUBES, Cube, Half, judge
from colocube_engine.book import Code
from colocube_engine.message import messages
from colocube_engine.working import Working, working

FAVOURITE = Cube.parse("B5")
# No press names C4 against Y2, so no book has this pair. It loses, and its sums meet every zero.
_PRACTICE_PAIR = Cube.parse("C4"), Cube.parse("Y2")


class Signal(NamedTuple):
    theirs: Cube
    ours: Cube
    half: Half
    second: int


def lookup_example(book: Mapping[Cube, Code]) -> Cube:
    """A cube whose number can't be mistaken for its digit."""
    return _first(lambda cube: book[cube].digit != cube.number % 10)


def signal_example(book: Mapping[Cube, Cube]) -> Signal:
    """An entry that only one button names."""
    theirs = _first(lambda cube: book[cube].number != cube.number)
    half, second = next((h, s) for h, s, cube in messages(theirs.number) if cube == book[theirs])
    return Signal(theirs, book[theirs], half, second)


def practice_sums() -> Working:
    return working(judge(*_PRACTICE_PAIR))


def _first(suits: Callable[[Cube], bool]) -> Cube:
    """Not a 6 or a 9, whose line would crowd the picture."""
    at = CUBES.index(FAVOURITE)
    return next(cube for cube in CUBES[at:] + CUBES[:at] if cube.number not in (6, 9) and suits(cube))
