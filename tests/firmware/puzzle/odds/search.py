"""The best blind player at the card game, by dynamic programming over the score and the pile.

It treats every round as dealt from a full deck, and leaves the played cubes to the player.
"""

from functools import cache
from typing import NamedTuple

from colocube_engine import Color, Cube, judge, named_cube
from colocube_engine.cubes import NUMBERS
from colocube_engine.message import HALVES
from colocube_engine.modules.uncolored import OPPONENT_WINS

SECONDS = range(42)
"""Past :41, some cubes ignore both buttons."""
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
def rounds(number, half, second, discard):
    """The winner and the pile's new colour, for each opponent with that number that is no strike."""
    opponents = (Cube(color, number) for color in Color)
    return [
        (winner, {"player": player.color, "opponent": opponent.color, "tie": discard}[winner])
        for opponent in opponents
        if (player := named_cube(opponent, half, second)) not in (None, opponent)
        for winner in [judge(player, opponent, discard).winner]
    ]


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
    plans = dict.fromkeys(positions, Plan(0.0, 0, "back", {}))

    def chance_after(at, winner, discard):
        if winner == "tie":
            return plans[at._replace(streak=0)].chance
        if winner == "opponent":
            over = at.losses + 1 == OPPONENT_WINS
            return plans[Position() if over else Position(at.wins, at.losses + 1, 0, discard)].chance
        if at.wins + 1 == wins:
            return float(not (streak_rule and at.streak + 1 == wins))
        return plans[Position(at.wins + 1, at.losses, at.streak + 1, discard)].chance

    def options(at):
        for judgement, claimed in (("back", "player"), ("front", "opponent")):
            worth = {(w, d): chance_after(at, w, d) for w in (claimed, "tie") for d in Color}
            worth["tie", None] = chance_after(at, "tie", None)
            for second in SECONDS:
                best = {
                    number: max(
                        (sum(worth.get(outcome, 0) for outcome in outcomes), half)
                        for half in HALVES
                        if (outcomes := rounds(number, half, second, at.discard))
                    )
                    for number in NUMBERS
                }
                chance = sum(total for total, _ in best.values()) / (len(NUMBERS) * len(Color))
                yield Plan(chance, second, judgement, {number: half for number, (_, half) in best.items()})

    before = -1.0
    while plans[Position()].chance - before > SETTLED:
        before = plans[Position()].chance
        for at in positions:
            plans[at] = max(options(at), key=lambda plan: plan.chance)
    return {at: sorted(options(at), key=lambda plan: -plan.chance) for at in positions}
