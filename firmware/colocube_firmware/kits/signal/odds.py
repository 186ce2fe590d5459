"""The odds of `signal`. A blind player knows all but the code book, so it judges every round right."""

from collections.abc import Iterator
from random import Random

from colocube_engine import Rules
from colocube_engine.modules.signal import Signal
from colocube_firmware.kits.kit import Odds
from colocube_firmware.kits.parts.book import learners_chances

LIKELIEST = 0.04
"""The share of books that give a cube its commonest answer, as `make day-times` estimates it."""


def _blind_chances(rules: Rules) -> Iterator[float]:
    return learners_chances(LIKELIEST, Signal.needed(rules))


def _thinking(game: Signal, rng: Random) -> float:
    """To work out two values and judge; or to look an answer up, and turn it into a button and a second."""
    return rng.uniform(30, 90) if game.player else rng.uniform(10, 30) + rng.uniform(10, 20)


ODDS = Odds(_blind_chances, _thinking)
