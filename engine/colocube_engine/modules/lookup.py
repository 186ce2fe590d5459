"""Lookup: for the cube on show, the code book gives a button and the last digit of the second."""

from colocube_engine import events
from colocube_engine.book import Code, lookup_book
from colocube_engine.deck import Deck
from colocube_engine.in_a_row import InARow
from colocube_engine.message import HALVES, SECONDS, Half
from colocube_engine.module import Miss, Option, Outcome
from colocube_engine.rules import Rules


class Lookup(InARow):
    __slots__ = ()
    name = "lookup"
    usually_needed = 3

    def code(self, rules: Rules) -> Code:
        return lookup_book(rules.book)[self.opponent]

    def press(self, half: Half, second: int, rules: Rules, deck: Deck) -> Outcome:
        if not self.code(rules).fits(half, second):
            return self.start_again(Miss("wrong_press", self.opponent), deck)
        return self.count_one(events.Matched(half, second, self.opponent, self.streak + 1), rules, deck)

    def options(self, rules: Rules) -> tuple[Option, ...]:
        code = self.code(rules)
        return tuple(
            Option(half, second, None, "win" if code.fits(half, second) else "strike")
            for half in HALVES
            for second in SECONDS
        )


MODULE = Lookup
