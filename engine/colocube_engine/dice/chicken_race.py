"""Chicken Race."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import BY_WAND, Game, Place, State, View
from colocube_engine.dice.moves import Move, dice_moves
from colocube_engine.dice.odds import expected
from colocube_engine.words import Words

LIMIT = 50
COUNTS = (1, 2, 3)


@cache
def _risk(total: int, players: int, wait: int, count: int) -> float:
    """The chance of losing for the player `wait` turns away, if that many dice are rolled now."""

    def risk_after(rolled: int) -> float:
        if total + rolled > LIMIT:
            return wait == 0
        return _risk(total + rolled, players, (wait - 1) % players, _safest(total + rolled, players))

    return expected(count, risk_after)


@cache
def _safest(total: int, players: int) -> int:
    return min(COUNTS, key=lambda count: _risk(total, players, 0, count))


@dataclass(frozen=True, kw_only=True)
class ChickenRace(State):
    players: int
    total: int = 0

    def moves(self) -> tuple[Move, ...]:
        return dice_moves(COUNTS, best=_safest(self.total, self.players))

    def after(self, move: Move, cup: Cup) -> Self:
        total = self.total + cup.roll(self.turn, move.dice).total
        cup.note(Kind.REACHES, self.turn, total)
        if total <= LIMIT:
            return replace(self, total=total, turn=(self.turn + 1) % self.players)
        cup.note(Kind.FALLS, self.turn)
        return replace(
            self, total=total, result=Result(tuple(p for p in range(self.players) if p != self.turn))
        )

    def view(self) -> View:
        places = tuple(Place(out=self.total > LIMIT and p == self.turn) for p in range(self.players))
        return View(places, headline=self.total, field=self.total)


GAME = Game(
    "chicken-race",
    "rACE",
    Words("Chicken Race", "チキンレース"),
    Words(
        "In turn, add one, two or three dice to one shared total. Whoever takes it above 50 loses.",
        "順番に1～3個のダイスを振り、全員の合計に足していきます。50を超えた人の負けです。",
    ),
    BY_WAND,
    lambda players: ChickenRace(players=players),
    adds_up=True,
)
