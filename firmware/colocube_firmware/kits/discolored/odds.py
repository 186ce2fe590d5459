"""The odds of `discolored`. A blind player knows all but the table of strips."""

from collections.abc import Iterator
from itertools import count
from random import Random

from colocube_engine import Rules
from colocube_engine.modules.discolored import HIDDEN, LENGTH, STRIPS, Discolored
from colocube_firmware.kits.discolored.method import explore
from colocube_firmware.kits.kit import Odds

_GROUPINGS = {1: 1, 2: 31, 3: 90, 4: 65, 5: 15, 6: 1}
"""The ways in which six strips can be of that many kinds: Stirling numbers."""
_VALUES_A_POSITION = len(STRIPS) // LENGTH

ONE_GUESS: float = (
    sum(ways * _VALUES_A_POSITION**kinds for kinds, ways in _GROUPINGS.items()) / len(STRIPS) ** HIDDEN
)
"""Exploring tells which strips are alike. A guess at each kind's position then fits two values a kind."""


def _blind_chances(rules: Rules) -> Iterator[float]:
    """The list stays, so each strike rules one guess out."""
    for strikes in count():
        yield ONE_GUESS / max(1 - strikes * ONE_GUESS, ONE_GUESS)


def _thinking(game: Discolored, rng: Random) -> float:
    """The solver knows the strips and submits at once, so an attempt's first press pays for finding them.

    A strike doesn't say which answer was wrong, so the team explores afresh.
    """
    if game.presses:
        return rng.uniform(1, 3)
    noting = explore(game).presses * rng.uniform(3, 6)
    matching, planning = HIDDEN * rng.uniform(15, 35), HIDDEN * rng.uniform(8, 16)
    return noting + matching + planning


# A submission has about twenty presses, so one in four goes wrong. That stands for misread strips too.
ODDS = Odds(_blind_chances, _thinking, slip=0.02)
