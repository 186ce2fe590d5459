"""The best blind player of Varicolored Cube. Measure it: python -m tests.firmware.kits.varicolored_blind

It knows how questions are dealt, that two colours and three numbers fit, and that most answers are no. It
weighs every such set against all that it has seen, strikes included, and makes the likelier press.
"""

from collections import Counter
from itertools import combinations, product

from colocube_engine import Color, Rules, events
from colocube_engine.deck import Deck
from colocube_engine.modules.varicolored import (
    ANSWERS,
    FITS_ONE_IN,
    NO,
    QUESTION_CUBES,
    QUESTIONS,
    TOTALS,
    YES,
    Varicolored,
)
from tests.firmware.puzzle.odds.players import Player

RULES = Rules(modules=("varicolored",))
THEORIES = list(product(combinations(Color, 2), combinations(QUESTIONS, 3)))
# One bit for each theory under which the cube fits.
FITTING = {
    cube: sum(1 << n for n, (cs, ns) in enumerate(THEORIES) if cube.color in cs and cube.number in ns)
    for cube in QUESTION_CUBES
}
FIT, UNFIT = 6, len(QUESTION_CUBES) - 6
BY_LOT = 1 / FITS_ONE_IN + (1 - 1 / FITS_ONE_IN) * FIT / len(QUESTION_CUBES)
BOLDNESS = 1.2  # only a right yes leads to an answer, so it pays to lean that way


class VaricoloredLearner(Player):
    """It is told only what the prop shows."""

    def __init__(self):
        self.theories = (1 << len(THEORIES)) - 1
        self.totals = dict.fromkeys(TOTALS, 1.0)
        self.asked = self.answers = 0
        self.replies = {}

    def move(self, run, now, rng):
        return self.press(run.cube, run.game.stage), now + 1

    def learn(self, event):
        if isinstance(event, events.Moved | events.Strike) and isinstance(event.game, Varicolored):
            self.note(event.game.cube, event.game.stage, event.half, isinstance(event, events.Strike))

    def press(self, cube, stage):
        if stage == "accepted":
            return self.replies.get(cube) or self.replies.get(cube.number, NO)
        fit = (self.theories & FITTING[cube]).bit_count() / FIT * sum(self._weights(True).values())
        unfit = (self.theories & ~FITTING[cube]).bit_count() / UNFIT * sum(self._weights(False).values())
        return YES if fit * BOLDNESS > unfit else NO

    def note(self, cube, stage, half, struck):
        yes = (half == YES) != struck
        if stage == "question":
            self.theories &= FITTING[cube] if yes else ~FITTING[cube]
            self.totals = self._weights(yes)
            self.asked += not (yes or struck)
        elif stage == "accepted":
            self.replies[cube] = self.replies[cube.number] = YES if yes else NO
            self.asked += not struck
            self.answers += not struck

    def _weights(self, fits):
        """Of each total, if this question fits, or if it doesn't."""
        chances = {n: 1 if n - self.asked <= ANSWERS - self.answers else BY_LOT for n in TOTALS}
        return {n: self.totals[n] * (chance if fits else 1 - chance) for n, chance in chances.items()}


def strikes_to_solve(seed, most):
    """`most` if it has not solved by then."""
    game, deck, *_ = Varicolored.deal(RULES, Deck(seed))
    player, strikes = VaricoloredLearner(), 0
    while strikes < most:
        half = player.press(game.cube, game.stage)
        after, deck, _, solved, miss = game.press(half, 0, RULES, deck)
        if solved:
            break
        player.note(game.cube, game.stage, half, bool(miss))
        game, strikes = after, strikes + bool(miss)
    return strikes


def chances(runs, attempts):
    """Of a solve at each attempt, among the runs that come to it."""
    solves = Counter(strikes_to_solve(seed, attempts) for seed in range(runs))
    return [solves[n] / (runs - sum(solves[m] for m in range(n))) for n in range(attempts)]


if __name__ == "__main__":
    print(*(f"{chance:.2%}" for chance in chances(20_000, 10)))
