"""All that the odds need to know of one puzzle."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from colocube_engine import Rules, Run


class PuzzleOdds(NamedTuple):
    blind_chances: Callable[[Rules], Iterator[float]]
    """The most that a blind player's chance can be at its first attempt, its second, and so on without end.

    An attempt ends in a solve or a strike. The game's loop asks, so this is arithmetic and plays nothing.
    """
    thinking: Callable[[Run, Random], float]
    """Seconds until a team with the manual knows its next press: an estimate, not a measurement."""
