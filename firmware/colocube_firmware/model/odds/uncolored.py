"""The odds of the card game.

A blind player can't work out who wins a round. It picks its second and its judgement from the score and the
pile alone, and its button from the number on the cube too. It names no cube twice.
"""

from collections.abc import Iterator
from itertools import repeat
from random import Random

from colocube_engine import Rules, Run
from colocube_firmware.model.odds.puzzle import PuzzleOdds

BEST_CHANCE = {(1, False): 0.61, (2, False): 0.37, (2, True): 0.28, (3, False): 0.23, (3, True): 0.20}
"""Of one attempt, by the wins needed and the streak rule. The tests search every such player for these."""


def _blind_chances(rules: Rules) -> Iterator[float]:
    """A strike deals afresh and teaches nothing. More than three wins are no easier than three."""
    return repeat(BEST_CHANCE.get((rules.wins, rules.forbids_streak(rules.wins)), BEST_CHANCE[3, False]))


def _thinking(run: Run, rng: Random) -> float:
    """To search for a winning cube, or to work out two values and judge a round."""
    return rng.uniform(30, 90)


ODDS = PuzzleOdds(_blind_chances, _thinking)
