"""Dice Daifugō, with or without the joker."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Self

from colocube_engine.dice.cup import JOKER, Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import BY_KORU, Game, Place, Seats, State, View, put, seats_to, without
from colocube_engine.dice.moves import Move, seat_moves
from colocube_engine.dice.odds import all_alike, expected
from colocube_engine.words import Words

PASS = Move("pass", "PASS", Words("pass", "パス"), aliases=("パス", "ぱす"))
REVOLUTION = Words("revolution: lower beats higher", "革命中：小さい方が強い")


def _worth(faces: tuple[int, ...]) -> int:
    if len(faces) == 2 and all_alike(faces):
        return sum(faces) * 3 // 2
    return sum(faces) * (2 if len(faces) == 3 and all_alike(faces) else 1)


def _beats(worth: int, field: int, revolution: bool) -> bool:
    if not field:
        return True
    if JOKER in (worth, field):
        return field != JOKER
    return worth < field if revolution else worth > field


@cache
def _chance(seat: int, field: int, revolution: bool) -> float:
    if seat == JOKER:
        return _beats(JOKER, field, revolution)
    if seat in (2, 3):
        rolls = list(product(range(1, 7), repeat=seat))
        return sum(_beats(_worth(faces), field, revolution) for faces in rolls) / len(rolls)
    return expected(seat, lambda total: _beats(total, field, revolution))


@dataclass(frozen=True, kw_only=True)
class Daifugo(State):
    seats: tuple[Seats, ...]
    field: int = 0  # 0 when the turn is a lead
    owner: int = 0
    revolution: bool = False

    def _chances(self, player: int) -> dict[int, float]:
        field, revolution = self.field, self.revolution
        return {seat: chance for seat in self.seats[player] if (chance := _chance(seat, field, revolution))}

    def moves(self) -> tuple[Move, ...]:
        chances = self._chances(self.turn)
        weakest_first = sorted(chances.keys() - {JOKER}, reverse=self.revolution)
        likely = [seat for seat in weakest_first if chances[seat] >= 0.4]
        # A failed roll costs no more than a pass, so the computer never passes.
        best = likely[0] if likely else max(chances, key=chances.__getitem__)
        return seat_moves(chances, best) + ((PASS,) if self.field else ())

    def after(self, move: Move, cup: Cup) -> Self:
        player = self.turn
        if move is PASS:
            cup.note(Kind.PASSES, player)
            return self._passed_on(cup)
        roll = cup.roll(player, move.dice)
        worth = _worth(roll.faces) if roll.faces else JOKER
        if worth != roll.total:
            cup.note(Kind.COUNTS_AS, player, worth)
        if not _beats(worth, self.field, self.revolution):
            cup.note(Kind.MISSES, player)
            return self._passed_on(cup)
        cup.note(Kind.PLACES, player, worth)
        seats = put(self.seats, player, without(self.seats[player], [move.dice]))
        if not seats[player]:
            return replace(self, seats=seats, field=worth, result=Result((player,)))
        revolts = len(roll.faces) >= 4 and all_alike(roll.faces)
        if revolts:
            cup.note(Kind.REVOLUTION, player)
        state = replace(self, seats=seats, field=worth, owner=player, revolution=self.revolution != revolts)
        if worth % 8 == 0:
            cup.note(Kind.CLEARS, player)
            return replace(state, field=0)
        return state._passed_on(cup)

    def _passed_on(self, cup: Cup) -> Self:
        player = self.turn
        while (player := (player + 1) % len(self.seats)) != self.owner:
            if self._chances(player):
                return replace(self, turn=player)
            cup.note(Kind.PASSES, player)
        cup.note(Kind.LEADS, player)
        return replace(self, turn=player, field=0)

    def view(self) -> View:
        places = tuple(Place(seats) for seats in self.seats)
        return View(places, self.field, self.field or None, remark=REVOLUTION if self.revolution else None)


_RULES = Words(
    "Seats 1 to 10 are your hand: a seat is the right to roll that many dice. Beat the field or pass; a roll "
    "that fails keeps its seat. When all the others pass, you lead afresh. Two dice alike count x1.5 and "
    "three x2. A multiple of 8 clears the field. Four or more dice all alike start a revolution, where lower "
    "wins. Out of seats wins.",
    "1～10の席（その個数のダイスを振る権利）が手札です。場より大きい数を出すかパスします。"
    "届かなければ席は戻ります。全員がパスしたら場が流れます。2個のゾロ目は1.5倍、3個は2倍。"
    "8の倍数は八切り、4個以上のゾロ目は革命。席を使い切ればあがりです。",
)

VARIANTS = (
    Game(
        "daifugo",
        "dAI",
        Words("Dice Daifugō", "ダイス大富豪"),
        _RULES,
        BY_KORU,
        lambda players: Daifugo(seats=(seats_to(10),) * players),
        vocabulary=PASS.spellings,
    ),
    Game(
        "daifugo-joker",
        "dAIJ",
        Words("Dice Daifugō (joker)", "ダイス大富豪（ジョーカー入り）"),
        Words(
            f"{_RULES.en} Everyone also holds a joker (dicex), which beats anything.",
            f"{_RULES.ja}全員が最強のジョーカー（dicex）を1つ持ちます。",
        ),
        Words("Invented by Koru (瑚瑠); the joker is Wand's (わんど).", "発案者：瑚瑠（ジョーカーはわんど）"),
        lambda players: Daifugo(seats=((*seats_to(10), JOKER),) * players),
        vocabulary=PASS.spellings,
    ),
)
