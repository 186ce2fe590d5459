"""Chinchiro."""

from dataclasses import dataclass, replace
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import TRADITIONAL, Game, Place, State, View, put
from colocube_engine.dice.moves import Move, roll_move
from colocube_engine.words import Words

TRIES = 3


@dataclass(frozen=True, slots=True)
class Hand:
    rank: int
    words: Words
    wins: int = 1
    loses: int = 1


NO_RESULT = Hand(0, Words("no result", "目なし"))


def hand_of(faces: tuple[int, ...]) -> Hand:
    low, middle, high = sorted(faces)
    if high == 1:
        return Hand(20, Words("triple ones", "ピンゾロ"), wins=5)
    if low == high:
        return Hand(10 + low, Words(f"triple {low}s", f"{low}のゾロ目"), wins=3)
    if (low, middle, high) == (4, 5, 6):
        return Hand(10, Words("4-5-6", "シゴロ"), wins=2)
    if (low, middle, high) == (1, 2, 3):
        return Hand(-1, Words("1-2-3", "ヒフミ"), loses=2)
    if middle in (low, high):
        odd_one = low + high - middle
        return Hand(odd_one, Words(f"a score of {odd_one}", f"{odd_one}の目"))
    return NO_RESULT


def _winnings(hand: Hand, bank: Hand) -> int:
    if hand.rank == bank.rank:
        return 0
    return hand.wins * bank.loses if hand.rank > bank.rank else -bank.wins * hand.loses


@dataclass(frozen=True, kw_only=True)
class Chinchiro(State):
    scores: tuple[int, ...]
    banker: int = 0
    bank: Hand | None = None
    bank_dice: tuple[int, ...] = ()
    tries: int = 0

    def moves(self) -> tuple[Move, ...]:
        return (roll_move(3),)

    def after(self, move: Move, cup: Cup) -> Self:
        faces = cup.roll(self.turn, 3).faces
        hand = hand_of(faces)
        cup.note(Kind.SHOWS, self.turn, words=hand.words)
        if hand is NO_RESULT and self.tries + 1 < TRIES:
            return replace(self, tries=self.tries + 1)
        following = (self.turn + 1) % len(self.scores)
        if self.bank is None:
            return replace(self, turn=following, tries=0, bank=hand, bank_dice=faces)
        scores = self._settled(_winnings(hand, self.bank), cup)
        if following != self.banker:
            return replace(self, turn=following, tries=0, scores=scores)
        banker = self.banker + 1
        if banker == len(scores):
            return replace(self, scores=scores, result=Result.highest(scores))
        cup.note(Kind.TAKES_BANK, banker)
        return type(self)(scores=scores, banker=banker, turn=banker)

    def _settled(self, won: int, cup: Cup) -> tuple[int, ...]:
        kind = Kind.WINS_POINTS if won > 0 else Kind.LOSES_POINTS if won < 0 else Kind.TIES
        cup.note(kind, self.turn, abs(won))
        scores = put(self.scores, self.turn, self.scores[self.turn] + won)
        return put(scores, self.banker, scores[self.banker] - won)

    def _remark(self, player: int) -> Words | None:
        if player != self.turn or self.result:
            return Words("banker", "親") if player == self.banker else None
        left = TRIES - self.tries
        tries = Words("1 try left" if left == 1 else f"{left} tries left", f"残り{left}回")
        return Words(f"banker, {tries.en}", f"親、{tries.ja}") if player == self.banker else tries

    def view(self) -> View:
        places = tuple(
            Place(score=score, remark=self._remark(player)) for player, score in enumerate(self.scores)
        )
        if self.bank is None:
            return View(places, headline=0)
        remark = Words(f"the bank has {self.bank.words.en}", f"親は{self.bank.words.ja}")
        low, middle, high = sorted(self.bank_dice)
        return View(places, headline=100 * low + 10 * middle + high, dice=self.bank_dice, remark=remark)


GAME = Game(
    "chinchiro",
    "ChIn",
    Words("Chinchiro", "ちんちろ"),
    Words(
        "The banker, then each player, rolls three dice up to three times for a result. A pair scores the "
        "odd die. The better result takes a point from the other: 1-1-1 wins five, another triple three, "
        "4-5-6 two, and 1-2-3 loses double. Everyone is banker once; most points wins.",
        "親、子の順に、役が出るまで3個のダイスを3回まで振ります。2個そろえば残りの1個が目です。"
        "強い方が相手から1点もらいます。ピンゾロは5倍、ゾロ目は3倍、シゴロは2倍、ヒフミは2倍払い。"
        "親が一周したとき、点の多い人の勝ちです。",
    ),
    TRADITIONAL,
    lambda players: Chinchiro(scores=(0,) * players),
    by_total=False,
)
