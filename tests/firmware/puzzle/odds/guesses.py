"""What is open to a player who knows a level's rules but not its code book."""

from functools import cache

from colocube_engine import Cube, Half, judge
from colocube_engine.message import HALVES, messages

Guess = tuple[Half, int]
"""A button, and a second within the puzzle's period."""


def period(puzzle: str) -> int:
    """The seconds after which the same press comes round again."""
    return 10 if puzzle == "lookup" else 60


@cache
def guesses(puzzle: str, shown: Cube) -> tuple[Guess, ...]:
    """One press for each answer that a book could give, the likeliest first.

    An answer in `signal` is never a tie. A book spreads its answers over the seconds, and few cubes can use
    the high ones, so those that can are given them a little more often.
    """
    if puzzle == "lookup":
        return tuple((half, digit) for digit in range(10) for half in HALVES)
    presses = {
        cube: (half, second)
        for half, second, cube in messages(shown.number)
        if cube and judge(cube, shown).winner != "tie"
    }
    return tuple(sorted(presses.values(), key=lambda press: -press[1]))
