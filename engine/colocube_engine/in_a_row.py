"""What the modules with a code book share: cubes to look up, whose right answers must come in a row."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from colocube_engine import events
from colocube_engine.cubes import CUBES, Cube
from colocube_engine.deck import Deck
from colocube_engine.module import Miss, Module, Outcome
from colocube_engine.rules import Rules

_REMEMBERED = len(CUBES) - 1  # so that a cube is always left to draw


@dataclass(frozen=True, slots=True)
class InARow(Module):
    uses_book = True
    usually_needed: ClassVar[int]

    opponent: Cube
    """The cube to look up."""
    played: tuple[Cube, ...]
    """Those shown since the last strike."""
    player: Cube | None = None
    """The cube that the team has answered with, if a round is being judged."""
    streak: int = 0

    @classmethod
    def deal(cls, rules: Rules, deck: Deck) -> Outcome:
        cube, deck = deck.draw_any()
        return Outcome(cls(cube, (cube,)), deck, (events.Dealt(cube),))

    @classmethod
    def needed(cls, rules: Rules) -> int:
        """In a run of several modules, the rules' wins are Uncolored Cube's."""
        return rules.wins if len(rules.modules) == 1 else cls.usually_needed

    @property
    def cube(self) -> Cube:
        return self.player or self.opponent

    @property
    def timed(self) -> bool:
        return self.player is None

    @property
    def public(self) -> Mapping[str, object]:
        return {"player_wins": self.streak, "streak": self.streak, "played": self.played}

    def count_one(self, right: events.RunEvent, rules: Rules, deck: Deck) -> Outcome:
        streak = self.streak + 1
        if streak == self.needed(rules):
            final = type(self)(self.opponent, self.played, self.player, streak)
            return Outcome(final, deck, (right,), solved=True)
        cube, deck = deck.draw_any(but=self.played[-_REMEMBERED:])
        return Outcome(
            type(self)(cube, (*self.played, cube), None, streak), deck, (right, events.Dealt(cube))
        )

    def start_again(self, miss: Miss, deck: Deck) -> Outcome:
        cube, deck = deck.draw_any(but=(self.opponent,))
        news = (events.NewGame("strike"), events.Dealt(cube))
        return Outcome(type(self)(cube, (cube,)), deck, news, miss=miss)
