"""The odds of a player who learns a code book by trial, worked out without waiting for the luck."""

from itertools import accumulate
from math import prod
from operator import mul
from random import Random

from colocube_engine import CUBES, Rules
from colocube_firmware.puzzle.odds.attempts import Clock
from colocube_firmware.puzzle.odds.guesses import guesses, period
from colocube_firmware.puzzle.odds.players import PACE

EDGE = 1.6
"""How much likelier than the average the likeliest answer in `signal` is, measured over many books."""
RUNS, MOST_ATTEMPTS = 200, 5000
_NEGLIGIBLE = 0.001


def learner_odds(rules: Rules, patient: bool) -> float:
    """For `players.Learner`, over all books.

    Each attempt adds its exact chance of solving, and the run goes on as if it had failed. So a few runs
    give even a chance of one in thousands.
    """
    rng, cycle = Random(0), period(rules.puzzle)
    edge = EDGE if patient and rules.puzzle == "signal" else 1.0
    pace = PACE * (2 if rules.puzzle == "signal" else 1)
    total, runs, attempts = 0.0, 0, 0
    while runs < RUNS and attempts < MOST_ATTEMPTS:
        left = [len(guesses(rules.puzzle, cube)) for cube in CUBES]
        clock, unsolved = Clock(rules), 1.0
        while not clock.over and unsolved > _NEGLIGIBLE:
            attempts += 1
            cubes = rng.sample(range(len(CUBES)), rules.wins)
            chances = [min(1.0, edge / left[cube]) for cube in cubes]
            waits = [_wait(cycle, 1 if patient else left[cube], rng) for cube in cubes]
            chance = prod(chances)
            if clock.allows(pace * rules.wins, sum(waits)):
                unsolved *= 1 - chance
            lot = rng.uniform(chance, 1.0)
            right = sum(lot < so_far for so_far in accumulate(chances[:-1], mul))
            for cube in cubes[:right]:
                left[cube] = 1
            left[cubes[right]] = max(1, left[cubes[right]] - 1)
            clock.spend(pace * right + PACE, sum(waits[: right + 1]))
            clock.strike()
        total, runs = total + 1 - unsolved, runs + 1
    return total / runs


def _wait(cycle: int, answers: int, rng: Random) -> float:
    """Until the first of that many answers comes round. None at all if it is on the display already."""
    return max(0.0, int(cycle * rng.betavariate(1, answers)) - 0.5)
