"""Ten Dice."""

from dataclasses import dataclass, replace
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import BY_WAND, Game, Place, Seats, State, View, put, seats_to, without
from colocube_engine.dice.moves import Move, seat_moves
from colocube_engine.words import Words


@dataclass(frozen=True, kw_only=True)
class TenDice(State):
    seats: tuple[Seats, ...] = (seats_to(10),) * 2
    scores: tuple[int, ...] = (0, 0)
    field: int = 0  # the leader's total; 0 until it is rolled

    def moves(self) -> tuple[Move, ...]:
        seats = self.seats[self.turn]
        if not self.field:
            return seat_moves(seats, best=seats[len(seats) // 2])
        # Win as cheaply as is likely, or else throw the smallest seat away.
        return seat_moves(seats, best=next((seat for seat in seats if 3.5 * seat > self.field + 2), seats[0]))

    def after(self, move: Move, cup: Cup) -> Self:
        total = cup.roll(self.turn, move.dice).total
        seats = put(self.seats, self.turn, without(self.seats[self.turn], [move.dice]))
        if not self.field:
            return replace(self, seats=seats, field=total, turn=1 - self.turn)
        if total == self.field:
            cup.note(Kind.TIES, self.turn)
            scores, leader = self.scores, self.turn
        else:
            winner = self.turn if total > self.field else 1 - self.turn
            cup.note(Kind.WINS_POINTS, winner, 1)
            scores, leader = put(self.scores, winner, self.scores[winner] + 1), 1 - winner
        result = None if any(seats) else Result.highest(scores)
        return replace(self, seats=seats, scores=scores, field=0, turn=leader, result=result)

    def view(self) -> View:
        places = tuple(Place(seats, score) for seats, score in zip(self.seats, self.scores, strict=True))
        return View(places, headline=self.field, field=self.field or None)


GAME = Game(
    "ten-dice",
    "tEn",
    Words("Ten Dice", "10ダイス"),
    Words(
        "Each of two players has seats 1 to 10: a seat is the right to roll that many dice once. The leader "
        "rolls a seat, then the other. The higher total takes a point and the loser leads. "
        "Most points after ten rounds wins.",
        "2人用。1～10の席（その個数のダイスを1回振る権利）を持ちます。先攻、後攻の順に席を選んで振り、"
        "合計の大きい方に1点。負けた方が次の先攻です。10回戦で点の多い方の勝ちです。",
    ),
    BY_WAND,
    lambda _: TenDice(),
    players=range(2, 3),
)
