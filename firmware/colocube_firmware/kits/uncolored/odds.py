"""The odds of the card game.

A blind player can't work out who wins a round. It picks its second and its judgement from the score and the
pile alone, and its button from the number on the cube too. It names no cube twice.
"""

from collections.abc import Iterator
from itertools import repeat
from random import Random

from colocube_engine import Rules
from colocube_engine.modules.uncolored import Game
from colocube_firmware.kits.kit import Odds

BEST_CHANCE = {(1, False): 0.63, (2, False): 0.39, (2, True): 0.30, (3, False): 0.25, (3, True): 0.22}
"""Of one attempt, by the wins needed and the streak rule.

Each is 0.02 or more above the best plan that the tests' search finds. That search forgets the played cubes,
and a player who remembers them gains about 0.01.
"""


def _blind_chances(rules: Rules) -> Iterator[float]:
    """A strike deals afresh and teaches nothing. More than three wins are no easier than three."""
    return repeat(BEST_CHANCE.get((rules.wins, rules.forbids_streak(rules.wins)), BEST_CHANCE[3, False]))


def _thinking(game: Game, rng: Random) -> float:
    """To search for a winning cube, or to work out two values and judge a round."""
    return rng.uniform(30, 90)


ODDS = Odds(_blind_chances, _thinking)
