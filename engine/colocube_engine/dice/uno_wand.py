"""Dice Uno, Wand's version."""

from dataclasses import dataclass, replace
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import (
    BY_WAND,
    Game,
    Place,
    Seats,
    State,
    View,
    put,
    seats_to,
    with_seat,
    without,
)
from colocube_engine.dice.moves import Move, seat_moves
from colocube_engine.words import Words


@dataclass(frozen=True, kw_only=True)
class WandUno(State):
    seats: tuple[Seats, ...]
    field: tuple[int, ...] = ()

    def moves(self) -> tuple[Move, ...]:
        # The smallest seat that is likely enough: it also leaves the next player few faces to match.
        seats = self.seats[self.turn]
        miss = 1 - len(set(self.field)) / 6 if self.field else 0
        return seat_moves(seats, best=next((seat for seat in seats if miss**seat < 0.35), seats[-1]))

    def after(self, move: Move, cup: Cup) -> Self:
        player = self.turn
        faces = cup.roll(player, move.dice).faces
        if not self.field or set(faces) & set(self.field):
            cup.note(Kind.SPENDS, player, move.dice)
            mine = without(self.seats[player], [move.dice])
        else:
            cup.note(Kind.MISSES, player)
            gained = cup.roll(player, 1, for_draw=True).total
            cup.note(Kind.GAINS_SEAT, player, gained)
            mine = with_seat(self.seats[player], gained)
        seats = put(self.seats, player, mine)
        if not mine:
            return replace(self, seats=seats, field=faces, result=Result((player,)))
        return replace(self, seats=seats, field=faces, turn=(player + 1) % len(seats))

    def view(self) -> View:
        return View(tuple(Place(seats) for seats in self.seats), len(self.seats[self.turn]), dice=self.field)


GAME = Game(
    "uno-wand",
    "Uno3",
    Words("Dice Uno (Wand's)", "ダイスウノ（わんど版）"),
    Words(
        "You have seats 1 to 6: a seat is the right to roll that many dice. If any of your dice matches one "
        "of the previous player's, the seat is spent. If not, you keep it and gain the seat that one more "
        "die names. Out of seats wins.",
        "1～6の席（その個数のダイスを振る権利）を持ちます。前の人のダイスと同じ目が1つでも出れば席を消化。"
        "出なければ席は残り、ダイスを1個振ってその目の席が増えます。席を使い切れば勝ちです。",
    ),
    BY_WAND,
    lambda players: WandUno(seats=(seats_to(6),) * players),
    by_total=False,
)
