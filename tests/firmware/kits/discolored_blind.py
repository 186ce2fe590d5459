"""The best player of Discolored without the table of strips.

All that exploring could tell it is which strips are alike, and it is given that for nothing.
"""

from colocube_engine.modules.discolored import HIDDEN, LENGTH, partner
from tests.firmware.puzzle.odds.players import PACE, Player


def kinds_of(values):
    """Each strip's kind, numbered as they first come."""
    kinds = list(dict.fromkeys(values))
    return [kinds.index(value) for value in values]


def blind_guess(kinds, attempt):
    """Each kind gives a position of its own, which is likeliest, and six attempts never repeat a guess."""
    return [(kinds[partner(strip)] + attempt) % LENGTH for strip in range(HIDDEN)]


class BlindSubmitter(Player):
    def move(self, run, now, rng):
        game = run.game
        guess = blind_guess(kinds_of(game.values), game.attempt)[game.place.strip]
        return "front" if game.submitting and game.place.position != guess else "back", now + PACE
