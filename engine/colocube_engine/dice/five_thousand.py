"""Five Thousand."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import TRADITIONAL, Game, Place, State, View, put, spelled
from colocube_engine.dice.moves import Move, dice_command, roll_move, roll_words
from colocube_engine.words import Words

DICE = 5
TO_OPEN = 500
TO_WIN = 5000
SINGLES = {1: 100, 5: 50}
# For the computer, by the number of dice: the chance that a roll scores, and about what it then adds.
_PROSPECTS = {1: (0.33, 330), 2: (0.56, 140), 3: (0.72, 150), 4: (0.84, 200), 5: (0.92, 340)}


def score_of(kept: tuple[int, ...]) -> int:
    """0 unless every one of the dice scores."""
    if len(set(kept)) == DICE and max(kept) - min(kept) == DICE - 1:
        return 1500
    score = 0
    for face in set(kept):
        triples, singles = divmod(kept.count(face), 3)
        if singles and face not in SINGLES:
            return 0
        score += triples * (1000 if face == 1 else 100 * face) + singles * SINGLES.get(face, 0)
    return score


@cache
def _keeps(dice: tuple[int, ...]) -> tuple[tuple[int, Move], ...]:
    """For each number of the sorted dice that can be kept, the best score and the move that keeps it."""
    keeps = []
    for size in range(1, len(dice) + 1):
        kept = max(combinations(dice, size), key=score_of)
        if score := score_of(kept):
            left = len(dice) - size or DICE
            roll = roll_words(left)
            words = Words(
                f"keep {spelled(kept)} for {score} and {roll.en}",
                f"{spelled(kept)}（{score}点）を残して{roll.ja}",
            )
            keeps.append(
                (score, Move(f"keep{spelled(kept, '')}", f"d{left:3}", words, left, (dice_command(left),)))
            )
    return tuple(keeps)


@cache
def _bank_move(points: int) -> Move:
    return Move("bank", "StOP", Words(f"bank {points}", f"{points}点で確定"), aliases=("確定", "ストップ"))


@dataclass(frozen=True, kw_only=True)
class FiveThousand(State):
    scores: tuple[int, ...]
    held: int = 0  # this turn's points, before the dice on the table
    dice: tuple[int, ...] = ()  # sorted
    closer: int | None = None  # who reached 5000 first

    @property
    def at_risk(self) -> int:
        return self.held + max((score for score, _ in _keeps(self.dice)), default=0)

    def moves(self) -> tuple[Move, ...]:
        if not self.dice:
            return (roll_move(DICE),)
        options = []
        for score, move in _keeps(self.dice):
            chance, gain = _PROSPECTS[move.dice]
            options.append((chance * (self.held + score + gain), move))
        mine, points = self.scores[self.turn], self.at_risk
        if mine or points >= TO_OPEN:
            futile = self.closer is not None and mine + points <= max(self.scores)
            options.append((0 if futile else points, _bank_move(points)))
        return tuple(move for _, move in sorted(options, key=lambda option: -option[0]))

    def after(self, move: Move, cup: Cup) -> Self:
        player = self.turn
        if move.token == "bank":
            cup.note(Kind.WINS_POINTS, player, self.at_risk)
            return self._turn_ended(self.scores[player] + self.at_risk, cup)
        held = self.held + sum(score for score, keep in _keeps(self.dice) if keep.token == move.token)
        if held:
            cup.note(Kind.KEEPS, player, held)
        dice = tuple(sorted(cup.roll(player, move.dice).faces))
        if not _keeps(dice):
            cup.note(Kind.NO_SCORE, player)
            if held:
                cup.note(Kind.LOSES_POINTS, player, held)
            return self._turn_ended(self.scores[player], cup)
        state = replace(self, held=held, dice=dice)
        cup.note(Kind.HOLDS, player, state.at_risk)
        return state

    def _turn_ended(self, score: int, cup: Cup) -> Self:
        scores, closer = put(self.scores, self.turn, score), self.closer
        if closer is None and score >= TO_WIN:
            closer = self.turn
            cup.note(Kind.LAST_ROUND, closer)
        turn = (self.turn + 1) % len(scores)
        result = Result.highest(scores) if turn == closer else None
        return type(self)(scores=scores, closer=closer, turn=turn, result=result)

    def view(self) -> View:
        return View(
            tuple(Place(score=score) for score in self.scores),
            headline=min(self.at_risk or self.scores[self.turn], 9999),
            dice=self.dice,
            remark=None if self.closer is None else Words("last round", "最終ラウンド"),
        )


GAME = Game(
    "five-thousand",
    "5000",
    Words("Five Thousand", "ファイブ・サウザンド"),
    Words(
        "Roll five dice. A 1 is 100, a 5 is 50, a triple 100 times its face (ones 1000), a straight 1500. "
        "Bank, or keep scoring dice and roll the rest; a roll with no score loses the turn's points. Your "
        "first bank needs 500. Once someone has 5000 the others get one last turn, and most points wins.",
        "5個のダイスを振ります。1は100点、5は50点、3個そろいは目の100倍（1は1000点）、ストレートは1500点。"
        "確定するか、得点の目を残して振り足します。得点がなければその番の点は消えます。"
        "最初の確定は500点から。誰かが5000点に届いたら他の人が1回ずつ振り、点の多い人の勝ちです。",
    ),
    TRADITIONAL,
    lambda players: FiveThousand(scores=(0,) * players),
    vocabulary=("keep", *_bank_move(0).spellings),
    by_total=False,
)
