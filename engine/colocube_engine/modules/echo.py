"""Echo: the cube's halves light in a sequence, the player repeats it, and the next is a step longer.

Each round has a sequence of its own. One that only gained a step would have to reach fifteen to be as hard
to guess, and no child remembers fifteen.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

from colocube_engine import events
from colocube_engine.deck import Deck
from colocube_engine.message import HALVES, Half
from colocube_engine.module import Miss, Module, Option, Outcome, whenever
from colocube_engine.rules import Rules

ROUNDS = 5
# These decide which presses count, so stored runs rely on them. All are seconds.
FIRST_LEAD_IN, LEAD_IN = 2.5, 1.3
"""To look up from the buttons. The first outlasts the entrance of a prop that wakes into play."""
DARK, LIT = 0.3, 0.55
"""Each step is dark and then lit, so that two equal steps are two."""
PATIENCE = 5.0


@dataclass(frozen=True, slots=True)
class Echo(Module):
    name = "echo"
    patience = PATIENCE
    takes_haste = True

    sequence: tuple[Half, ...]
    repeated: int = 0
    """How many of its steps the player has pressed."""

    @classmethod
    def deal(cls, rules: Rules, deck: Deck) -> Outcome:
        return cls._round(1, deck)

    @classmethod
    def needed(cls, rules: Rules) -> int:
        return ROUNDS

    def press(self, half: Half, second: int, rules: Rules, deck: Deck) -> Outcome:
        if half != self.right:
            return Outcome(self.afresh(), deck, miss=Miss("wrong_step", None))
        after, length = replace(self, repeated=self.repeated + 1), len(self.sequence)
        if after.repeated < length:
            return Outcome(after, deck, (events.Moved(half, "step", self),))
        moved = events.Moved(half, "repeated", self)
        if length == ROUNDS:
            return Outcome(after, deck, (moved,), solved=True)
        return self._round(length + 1, deck)._replace(events=(moved, events.NextStage("longer")))

    def options(self, rules: Rules) -> tuple[Option, ...]:
        return whenever(self.sequence[self.repeated :][:1])

    def afresh(self) -> "Echo":
        return replace(self, repeated=0) if self.repeated else self

    @property
    def right(self) -> Half:
        return self.sequence[self.repeated]

    @property
    def lead_in(self) -> float:
        return FIRST_LEAD_IN if len(self.sequence) == 1 else LEAD_IN

    @property
    def busy(self) -> float:
        return 0.0 if self.repeated else self.lead_in + len(self.sequence) * (DARK + LIT)

    @property
    def cube(self) -> None:
        return None

    @property
    def public(self) -> Mapping[str, object]:
        return {"player_wins": len(self.sequence) - (self.repeated < len(self.sequence))}

    @classmethod
    def _round(cls, length: int, deck: Deck) -> Outcome:
        sequence, deck = deck.pick(tuple(product(HALVES, repeat=length)))
        return Outcome(cls(sequence), deck)


MODULE = Echo
