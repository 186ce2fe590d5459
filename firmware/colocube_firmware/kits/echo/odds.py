"""The odds of `echo`. A blind player doesn't watch, but remembers every step that it has tried."""

from collections.abc import Iterator
from itertools import repeat
from math import comb
from random import Random

from colocube_engine import Rules
from colocube_engine.modules.echo import ROUNDS, Echo
from colocube_firmware.kits.kit import Odds

STEPS = sum(range(1, ROUNDS + 1))


def _blind_chances(rules: Rules) -> Iterator[float]:
    """Exact: each step is a coin's toss, and a wrong guess costs one strike and tells that step."""
    deals = [comb(STEPS, wrong) for wrong in range(STEPS + 1)]
    yield from (deals[strikes] / sum(deals[strikes:]) for strikes in range(STEPS + 1))
    yield from repeat(1.0)


def _thinking(game: Echo, rng: Random) -> float:
    return rng.uniform(0.4, 1.2) if game.repeated else rng.uniform(0.6, 2.0)


# Nothing is timed or looked up, but a child forgets: one sequence of five in five goes wrong.
ODDS = Odds(_blind_chances, _thinking, slip=0.04)
