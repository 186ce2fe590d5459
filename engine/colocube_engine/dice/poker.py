"""Dice Poker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import BY_KORU, Game, Place, State, View, put
from colocube_engine.dice.moves import Move, roll_move
from colocube_engine.words import Words


class PokerHand(IntEnum):
    """Weakest first."""

    ONE_PAIR = auto()
    THREE_DICE = auto()
    TWO_PAIR = auto()
    FOUR_DICE = auto()
    FULL_HOUSE = auto()
    PRE_STRAIGHT = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    ROYAL_PRE_STRAIGHT = auto()
    ROYAL_STRAIGHT = auto()

    @property
    def words(self) -> Words:
        return Words(self.name.lower().replace("pre_", "pre-").replace("_", " "), _JAPANESE[self - 1])


_JAPANESE = (
    "ワンペア", "スリーダイス", "ツーペア", "フォーダイス", "フルハウス", "プレストレート", "ストレート",
    "フラッシュ", "ロイヤルプレストレート", "ロイヤルストレート",
)  # fmt: skip

_BY_GROUPS: dict[tuple[int, ...], PokerHand] = {
    (1, 1, 1, 2): PokerHand.ONE_PAIR,
    (1, 1, 3): PokerHand.THREE_DICE,
    (1, 2, 2): PokerHand.TWO_PAIR,
    (1, 4): PokerHand.FOUR_DICE,
    (2, 3): PokerHand.FULL_HOUSE,
    (5,): PokerHand.FLUSH,
}


def poker_hand(faces: Sequence[int]) -> PokerHand:
    """The hand that five faces make, read from left to right."""
    if len(faces) != 5 or any(face not in range(1, 7) for face in faces):
        raise ValueError(f"A poker hand is five faces from 1 to 6, not {faces!r:.60}.")
    groups = tuple(sorted(faces.count(face) for face in set(faces)))
    if groups in _BY_GROUPS:
        return _BY_GROUPS[groups]
    royal = list(faces) == sorted(faces)
    if max(faces) - min(faces) == 4:
        return PokerHand.ROYAL_STRAIGHT if royal else PokerHand.STRAIGHT
    return PokerHand.ROYAL_PRE_STRAIGHT if royal else PokerHand.PRE_STRAIGHT


def _strength(faces: tuple[int, ...]) -> tuple[int, ...]:
    return (poker_hand(faces), *sorted(faces, key=lambda face: (faces.count(face), face), reverse=True))


@dataclass(frozen=True, kw_only=True)
class Poker(State):
    hands: tuple[tuple[int, ...], ...]

    def moves(self) -> tuple[Move, ...]:
        return (roll_move(5),)

    def after(self, move: Move, cup: Cup) -> Self:
        faces = cup.roll(self.turn, 5).faces
        cup.note(Kind.SHOWS, self.turn, words=poker_hand(faces).words)
        hands = put(self.hands, self.turn, faces)
        if all(hands):
            return replace(self, hands=hands, result=Result.highest([_strength(hand) for hand in hands]))
        return replace(self, hands=hands, turn=self.turn + 1)

    def view(self) -> View:
        best = max(filter(None, self.hands), key=_strength, default=())
        places = tuple(Place(remark=poker_hand(hand).words if hand else None) for hand in self.hands)
        return View(places, headline=0, dice=best)


GAME = Game(
    "poker",
    "PAIr",
    Words("Dice Poker", "ダイスポーカー"),
    Words(
        "Roll five dice once; the best hand wins. Weakest first: one pair, three dice, two pair, four dice, "
        "full house, pre-straight (all different), straight, flush (all alike), royal pre-straight, "
        "royal straight. Royal means rising from left to right.",
        "5個のダイスを1回だけ振り、役の強さを競います。弱い順に、ワンペア、スリーダイス、ツーペア、"
        "フォーダイス、フルハウス、プレストレート（全部違う目）、ストレート、フラッシュ（全部同じ目）、"
        "ロイヤルプレストレート、ロイヤルストレート。左から小さい順に並ぶとロイヤルです。",
    ),
    BY_KORU,
    lambda players: Poker(hands=((),) * players),
    by_total=False,
)
