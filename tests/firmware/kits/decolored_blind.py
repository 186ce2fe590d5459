"""A player of Decolored who has no map, and draws one from its strikes.

It sees only whether each press was a strike. Cells are counted from the start, whose first facing is up.
"""

from colocube_engine import events
from colocube_engine.modules.decolored import SIDE, ahead, clockwise
from tests.firmware.puzzle.odds.players import Player


class BlindWalker(Player):
    def __init__(self, hunches=()):
        """`hunches` are the lengths to try for the first straights. With None, it steps until struck."""
        self._hunches = hunches
        self._turns_on = {}
        self._restart()

    def move(self, run, now, rng):
        return self.choose(), now + 1

    def learn(self, event):
        if isinstance(event, events.Moved | events.Strike):
            self.note(event.half, isinstance(event, events.Strike))

    def _restart(self):
        self._cell, self._facing, self._turns, self._straight = 0, "back", 0, 0

    def choose(self):
        if not self._straight:
            return "front"
        turns = self._turns_on.get(self._cell)
        if turns is None:
            hunch = self._turns < len(self._hunches) and self._hunches[self._turns] == self._straight
            turns = hunch or self._last_chance()
        return "back" if turns else "front"

    def _last_chance(self):
        """A walk that is dealt has three turns, so neither of its first two straights is a whole lap."""
        return self._turns < 2 and self._straight == SIDE - 1

    def note(self, half, struck):
        if self._straight:
            self._turns_on[self._cell] = (half == "back") != struck
        if struck:
            self._restart()
        elif half == "back":
            self._facing, self._turns, self._straight = clockwise(self._facing), self._turns + 1, 0
        else:
            self._cell, self._straight = ahead(self._cell, self._facing), self._straight + 1
