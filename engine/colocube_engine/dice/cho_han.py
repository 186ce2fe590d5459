"""Cho-han."""

from dataclasses import dataclass, replace
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import TRADITIONAL, Game, Place, State, View, put, round_words
from colocube_engine.dice.moves import Move
from colocube_engine.words import Words

ROUNDS = 5
CHO = Move("cho", "ChO", Words("cho (even)", "丁（偶数）"), aliases=("even", "chō", "丁", "ちょう"))
HAN = Move("han", "HAn", Words("han (odd)", "半（奇数）"), aliases=("odd", "半", "はん"))


@dataclass(frozen=True, kw_only=True)
class ChoHan(State):
    scores: tuple[int, ...]
    calls: tuple[Move | None, ...]
    round: int = 1

    def moves(self) -> tuple[Move, ...]:
        # The odds are even, so all there is to play for is to part from the crowd.
        crowd = self.calls.count(CHO) - self.calls.count(HAN)
        return (HAN, CHO) if crowd > 0 else (CHO, HAN)

    def after(self, move: Move, cup: Cup) -> Self:
        players = len(self.scores)
        cup.note(Kind.CALLS, self.turn, words=move.words)
        calls = put(self.calls, self.turn, move)
        if not all(calls):
            return replace(self, calls=calls, turn=(self.turn + 1) % players)
        right = HAN if cup.roll(self.turn, 2).total % 2 else CHO
        cup.note(Kind.SHOWS, self.turn, words=right.words)
        for player, call in enumerate(calls):
            if call == right:
                cup.note(Kind.WINS_POINTS, player, 1)
        scores = tuple(score + (call == right) for score, call in zip(self.scores, calls, strict=True))
        if self.round == ROUNDS:
            return replace(self, scores=scores, calls=calls, result=Result.highest(scores))
        return replace(
            self, scores=scores, calls=(None,) * players, round=self.round + 1, turn=self.round % players
        )

    def view(self) -> View:
        places = tuple(
            Place(score=score, remark=call.words if call else None)
            for score, call in zip(self.scores, self.calls, strict=True)
        )
        return View(places, headline=self.scores[self.turn], remark=round_words(self.round, ROUNDS))


GAME = Game(
    "cho-han",
    "ChO",
    Words("Cho-han", "丁半"),
    Words(
        "Everyone calls cho (even) or han (odd), and then two dice are rolled. A right call is a point. "
        "Most points after five rounds wins.",
        "全員が丁（偶数）か半（奇数）を宣言してから、2個のダイスを振ります。当たれば1点。"
        "5回戦で点の多い人の勝ちです。",
    ),
    TRADITIONAL,
    lambda players: ChoHan(scores=(0,) * players, calls=(None,) * players),
    vocabulary=(*CHO.spellings, *HAN.spellings),
)
