"""The odds of `varicolored`. A blind player knows how questions are dealt, but none of the tables."""

from collections.abc import Iterator
from itertools import chain, repeat
from random import Random

from colocube_engine import Rules
from colocube_engine.modules.varicolored import QUESTIONS, Varicolored
from colocube_firmware.kits.kit import Odds

LEARNERS_BEST = (0.02, 0.11, 0.28, 0.5, 0.66, 0.78)
"""By attempt: measured with tests/firmware/kits/varicolored_blind.py, and rounded up past its error."""


def _blind_chances(rules: Rules) -> Iterator[float]:
    return chain(LEARNERS_BEST, repeat(1.0))


def _thinking(game: Varicolored, rng: Random) -> float:
    """To call a cube out and look it up, or to answer a question that is already found."""
    if game.stage == "subject":
        return rng.uniform(10, 25)
    if game.stage == "question":
        return rng.uniform(5, 15)
    return rng.uniform(15, 30) if QUESTIONS[game.cube.number].needs_serial else rng.uniform(3, 10)


# Nothing is timed, and most presses are a plain no: a fifth of the slips of a timed press.
ODDS = Odds(_blind_chances, _thinking, slip=0.02)
