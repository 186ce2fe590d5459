"""Centennial."""

from dataclasses import dataclass, replace
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import TRADITIONAL, Game, Place, State, View, put
from colocube_engine.dice.moves import Move, roll_move
from colocube_engine.words import Words

TRACK = (*range(1, 13), *range(11, 0, -1))


@dataclass(frozen=True, kw_only=True)
class Centennial(State):
    steps: tuple[int, ...]

    def moves(self) -> tuple[Move, ...]:
        return (roll_move(3),)

    def after(self, move: Move, cup: Cup) -> Self:
        a, b, c = cup.roll(self.turn, 3).faces
        sums = (a, b, c, a + b, a + c, b + c, a + b + c)
        step = self.steps[self.turn]
        while step < len(TRACK) and TRACK[step] in sums:
            step += 1
        if step > self.steps[self.turn]:
            cup.note(Kind.REACHES, self.turn, TRACK[step - 1])
        steps = put(self.steps, self.turn, step)
        if step == len(TRACK):
            return replace(self, steps=steps, result=Result((self.turn,)))
        return replace(self, steps=steps, turn=(self.turn + 1) % len(steps))

    def view(self) -> View:
        places = tuple(Place(score=step, remark=_needs(step)) for step in self.steps)
        return View(places, headline=0 if self.result else TRACK[self.steps[self.turn]])


def _needs(step: int) -> Words | None:
    return Words(f"needs {TRACK[step]}", f"次は{TRACK[step]}") if step < len(TRACK) else None


GAME = Game(
    "centennial",
    "CEnt",
    Words("Centennial", "センテニアル"),
    Words(
        "Race from 1 up to 12 and back down to 1. Roll three dice, and step on for as long as your next "
        "number is one of the dice or a sum of them. The first one home wins.",
        "1から12まで進み、1まで戻る競走です。3個のダイスを振り、次の数が出目か出目の和にある限り進めます。"
        "最初に戻った人の勝ちです。",
    ),
    TRADITIONAL,
    lambda players: Centennial(steps=(0,) * players),
    by_total=False,
)
