"""The odds of `decolored`. A blind player knows all but the grid."""

from collections.abc import Iterator
from itertools import count
from math import comb
from random import Random
from statistics import fmean

from colocube_engine import Rules
from colocube_engine.modules.decolored import (
    HEADINGS,
    SIDE,
    Decolored,
    Walker,
    clockwise,
    fair_walks,
    start_cell,
)
from colocube_firmware.kits.kit import Odds

LIKELIEST = 1 / 4
"""No guess at the distance to a turn is right more often, over all the walks that are dealt."""


def surprises(first: Walker) -> int:
    """The turns that a blind player can't foresee.

    It may foresee one on a cell that it knows, on the last cell of a lap, or onto the line that leads home.
    """
    turns = [walker for walker in first.onward() if walker.must_turn]
    known, unforeseen = set[int](), 0
    for walker, steps in zip(turns, first.straights(), strict=False):
        unforeseen += not (walker.cell in known or steps == SIDE - 1 or _turns_homeward(walker))
        known.add(walker.cell)
    return unforeseen


def _turns_homeward(walker: Walker) -> bool:
    (row, column), (home_row, home_column) = divmod(walker.cell, SIDE), divmod(walker.start, SIDE)
    down, _ = HEADINGS[clockwise(walker.facing)]
    return column == home_column if down else row == home_row


def _costs_at_most(strikes: int, unforeseen: int) -> float:
    """Each such turn is guessed, or else costs a strike at least."""
    return sum(
        comb(unforeseen, missed) * (1 - LIKELIEST) ** missed * LIKELIEST ** (unforeseen - missed)
        for missed in range(min(strikes, unforeseen) + 1)
    )


def _blind_chances(rules: Rules) -> Iterator[float]:
    """The time and the count of modules fix the start cell, so only its own few walks count."""
    walks = [surprises(walker) for walker in fair_walks(start_cell(*Decolored.reckoned_from(rules)))]
    before = 0.0
    for strikes in count():
        if strikes >= max(walks):
            yield 1.0
            continue
        solved = fmean(_costs_at_most(strikes, unforeseen) for unforeseen in walks)
        yield (solved - before) / (1 - before)
        before = solved


def _thinking(game: Decolored, rng: Random) -> float:
    """To find the start cell, to count out the next straight, or just to press once more."""
    walker = game.walker
    if not walker.steps:
        return rng.uniform(30, 70)
    return rng.uniform(5, 15) if walker.must_turn else rng.uniform(1, 2)


# Most presses only repeat the last. One in a hundred is about one miscounted straight in fifteen.
ODDS = Odds(_blind_chances, _thinking, slip=0.01)
