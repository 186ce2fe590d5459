"""The odds of `decolored`. A blind player knows all but the grid, and learns each turn by a strike."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from random import Random
from statistics import fmean

from colocube_engine import Rules
from colocube_engine.modules.decolored import FEWEST_TURNS, SIDE, Decolored, Walker, fair_walks, start_cell
from colocube_firmware.kits.kit import Odds

HUNCHES = range(1, SIDE - 1)
"""Lengths that a blind player may try for the second straight, where a right guess saves a strike."""
FLUKE = 0.02
"""The best guess at a whole walk is right no more often, over all the start cells."""


@lru_cache(maxsize=512)  # the game's loop asks
def _surprises(first: Walker, hunch: int) -> int:
    """The turns that cost a strike. One on a known cell is free, and so is one that ends an early lap."""
    turns = (walker for walker in first.onward() if walker.must_turn)
    known, surprises = set[int](), 0
    for place, (walker, steps) in enumerate(zip(turns, first.straights(), strict=False)):
        forced = place < FEWEST_TURNS - 1 and steps == SIDE - 1
        surprises += not (walker.cell in known or forced or (place, steps) == (1, hunch))
        known.add(walker.cell)
    return surprises


def _blind_chances(rules: Rules) -> Iterator[float]:
    """The time and the count of modules fix the start cell, so only its own few walks count.

    The player is granted whichever hunch suits those best.
    """
    walks = fair_walks(start_cell(*Decolored.reckoned_from(rules)))
    by_hunch = [[_surprises(walker, hunch) for walker in walks] for hunch in HUNCHES]
    before = 0.0
    for strikes in count():
        solved = max(FLUKE, *(fmean(cost <= strikes for cost in costs) for costs in by_hunch))
        yield (solved - before) / (1 - before) if solved < 1 else 1.0
        before = solved


def _thinking(game: Decolored, rng: Random) -> float:
    """To find the start cell, to count out the next straight, or just to press once more."""
    walker = game.walker
    if not walker.steps:
        return rng.uniform(30, 70)
    return rng.uniform(5, 15) if walker.must_turn else rng.uniform(1, 2)


# Most presses only repeat the last. One in a hundred is about one miscounted straight in fifteen.
ODDS = Odds(_blind_chances, _thinking, slip=0.01)
