"""Signal: the code book gives a cube to answer with. The team names it by a press, and judges the round."""

from dataclasses import replace
from typing import Literal

from colocube_engine import events
from colocube_engine.book import signal_book
from colocube_engine.colocuber import CORRECT_HALVES, judge
from colocube_engine.cubes import Cube
from colocube_engine.deck import Deck
from colocube_engine.in_a_row import InARow
from colocube_engine.message import HALVES, Half, messages, named_cube, named_number
from colocube_engine.module import Miss, Option, Outcome, at_any_second
from colocube_engine.rules import Rules


class Signal(InARow):
    __slots__ = ()
    name = "signal"
    usually_needed = 2

    @property
    def phase(self) -> Literal["message", "judge"]:
        return "judge" if self.player else "message"

    def answer(self, rules: Rules) -> Cube:
        return signal_book(rules.book)[self.opponent]

    def press(self, half: Half, second: int, rules: Rules, deck: Deck) -> Outcome:
        if self.player:
            verdict = judge(self.player, self.opponent)
            if half not in CORRECT_HALVES[verdict.winner]:
                return self.start_again(Miss("wrong_judgement", self.player, verdict), deck)
            return self.count_one(events.Judged(half, verdict, self.streak + 1, 0), rules, deck)
        cube = named_cube(self.opponent, half, second)
        if cube is None:
            number = named_number(self.opponent, half, second)
            return Outcome(self, deck, (events.Ignored(half, second, number, self),))
        if cube != self.answer(rules):
            return self.start_again(Miss("wrong_press", cube), deck)
        return Outcome(replace(self, player=cube), deck, (events.Named(half, second, cube, self),))

    def options(self, rules: Rules) -> tuple[Option, ...]:
        if player := self.player:
            right = CORRECT_HALVES[judge(player, self.opponent).winner]
            front, back = (at_any_second(h, player, "win" if h in right else "strike") for h in HALVES)
            return front + back
        answer = self.answer(rules)
        return tuple(
            Option(half, second, cube, "ignored" if cube is None else "win" if cube == answer else "strike")
            for half, second, cube in messages(self.opponent.number)
        )


MODULE = Signal
