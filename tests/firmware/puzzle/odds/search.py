"""The best blind player at the card game, by dynamic programming over the score and the pile.

It treats every round as dealt from a full deck, and leaves the played cubes to the player.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from colocube_engine import CUBES, Color, judge, named_cube
from colocube_engine.cubes import NUMBERS
from colocube_engine.message import HALVES
from colocube_engine.modules.uncolored import OPPONENT_WINS

SECONDS = range(42)
"""Past :41, some cubes ignore both buttons."""
CLAIMS = {"back": "player", "front": "opponent"}
OUTCOMES = [*product(("player", "opponent", "tie"), Color), ("tie", None)]
"""The winner, and the pile's new colour."""
SETTLED = 0.0001
"""Ties and lost games lead back to earlier positions, so values are swept until they settle."""


class Position(NamedTuple):
    wins: int = 0
    losses: int = 0
    streak: int = 0
    discard: Color | None = None


class Plan(NamedTuple):
    chance: float
    second: int
    judgement: str
    halves: dict[int, str]
    """By the number on the opponent's cube."""


@cache
def rounds(discard):
    """How many opponents give each outcome and no strike, by second, their number and the half pressed."""
    counts = np.zeros((len(SECONDS), len(NUMBERS), len(HALVES), len(OUTCOMES)))
    for second, opponent, half in product(SECONDS, CUBES, HALVES):
        if (player := named_cube(opponent, half, second)) not in (None, opponent):
            winner = judge(player, opponent, discard).winner
            pile = {"player": player.color, "opponent": opponent.color, "tie": discard}[winner]
            outcome = OUTCOMES.index((winner, pile))
            counts[second, NUMBERS.index(opponent.number), HALVES.index(half), outcome] += 1
    return counts


@cache
def best_plans(wins, streak_rule):
    """Each position's plans, the best first."""
    positions = [
        Position(won, lost, streak, discard)
        for won in reversed(range(wins))
        for lost in reversed(range(OPPONENT_WINS))
        for streak in range(won + 1)
        for discard in (*Color, None)
    ]
    chances = dict.fromkeys(positions, 0.0)

    def chance_after(at, winner, discard):
        if winner == "tie":
            return chances[at._replace(streak=0)]
        if winner == "opponent":
            over = at.losses + 1 == OPPONENT_WINS
            return chances[Position() if over else Position(at.wins, at.losses + 1, 0, discard)]
        if at.wins + 1 == wins:
            return float(not (streak_rule and at.streak + 1 == wins))
        return chances[Position(at.wins + 1, at.losses, at.streak + 1, discard)]

    def totals(at, claimed):
        worth = [
            chance_after(at, winner, pile) if winner in (claimed, "tie") else 0 for winner, pile in OUTCOMES
        ]
        return rounds(at.discard) @ worth / len(CUBES)

    def options(at):
        for judgement, claimed in CLAIMS.items():
            for second, by_half in zip(SECONDS, totals(at, claimed), strict=True):
                halves = {
                    number: HALVES[best] for number, best in zip(NUMBERS, by_half.argmax(1), strict=True)
                }
                yield Plan(by_half.max(1).sum(), second, judgement, halves)

    before = -1.0
    while chances[Position()] - before > SETTLED:
        before = chances[Position()]
        for at in positions:
            chances[at] = max(totals(at, claimed).max(2).sum(1).max() for claimed in CLAIMS.values())
    return {at: sorted(options(at), key=lambda plan: -plan.chance) for at in positions}
