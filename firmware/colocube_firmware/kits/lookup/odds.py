"""The odds of `lookup`. A blind player knows all but the code book."""

from collections.abc import Iterator
from random import Random

from colocube_engine import Rules
from colocube_engine.modules.lookup import Lookup
from colocube_firmware.kits.kit import Odds
from colocube_firmware.kits.parts.book import learners_chances

LIKELIEST = 4 / 79
"""Each press serves 4 of the 80 cubes: of 79 after one right answer, and of 78 after two."""


def _blind_chances(rules: Rules) -> Iterator[float]:
    return learners_chances(LIKELIEST, Lookup.needed(rules))


def _thinking(game: Lookup, rng: Random) -> float:
    """To call a cube out, find its entry in the book, and call that back."""
    return rng.uniform(10, 30)


ODDS = Odds(_blind_chances, _thinking)
