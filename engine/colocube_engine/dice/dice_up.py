"""Dice Up: independent or shared, with or without the lower call."""

from dataclasses import dataclass, replace
from typing import Self

from colocube_engine.dice.cup import MAX_DICE, Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import BY_KORU, Game, Place, State, View, put, without
from colocube_engine.dice.moves import Move, roll_move, roll_words
from colocube_engine.words import Words

LOWER = Words("lower", "小なり")
LOWER_ALIASES = ("<", "小なり", "小")


@dataclass(frozen=True, kw_only=True)
class DiceUp(State):
    shared: bool
    lower_call: bool
    totals: tuple[int, ...]  # each player's last good total; 0 before the first
    standing: tuple[int, ...]
    fallen: tuple[int, ...] = ()  # in this round
    last: int = 0  # anyone's last good total
    count: int = 1

    @property
    def field(self) -> int:
        return self.last if self.shared else self.totals[self.turn]

    def moves(self) -> tuple[Move, ...]:
        higher = roll_move(self.count)
        if not (self.lower_call and self.field):
            return (higher,)
        roll = roll_words(self.count)
        words = Words(f"call lower and {roll.en}", f"小なり宣言をして{roll.ja}")
        lower = Move("lower", "Lo", words, self.count, LOWER_ALIASES)
        return (lower, higher) if self.field > 3.5 * self.count else (higher, lower)

    def after(self, move: Move, cup: Cup) -> Self:
        lower = move.token == "lower"
        if lower:
            cup.note(Kind.CALLS, self.turn, words=LOWER)
        total = cup.roll(self.turn, self.count).total
        survives = total < self.field if lower else total > self.field
        if survives:
            cup.note(Kind.REACHES, self.turn, total)
            state = replace(self, totals=put(self.totals, self.turn, total), last=total)
        else:
            cup.note(Kind.FALLS, self.turn)
            state = replace(
                self, standing=without(self.standing, [self.turn]), fallen=(*self.fallen, self.turn)
            )
        later = [player for player in state.standing if player > self.turn]
        if later and not self.shared:
            return replace(state, turn=later[0])
        if len(state.standing) == 1:
            return replace(state, result=Result(state.standing))
        if not state.standing:
            return state._play_off(cup)
        count = self.count if self.shared and not survives else min(self.count + 1, MAX_DICE)
        return replace(state, turn=(later or state.standing)[0], count=count, fallen=())

    def _play_off(self, cup: Cup) -> Self:
        for player in self.fallen:
            cup.note(Kind.STARTS_OVER, player)
        totals = (0,) * len(self.totals)
        return replace(self, standing=self.fallen, turn=self.fallen[0], fallen=(), totals=totals, count=1)

    def view(self) -> View:
        places = tuple(Place(score=total, out=p not in self.standing) for p, total in enumerate(self.totals))
        return View(places, headline=self.field, field=self.field or None)


def _variant(game_id: str, label: str, *, shared: bool, lower_call: bool) -> Game:
    if shared:
        kind = Words("shared", "共有")
        aim = Words("the last good total of anyone, with one die more", "前の人より1個多く振り、その合計")
    else:
        kind = Words("independent", "独立")
        aim = Words(
            "your own last total, with one die more each round", "毎回1個ずつ増やして振り、自分の前の合計"
        )
    call = Words(
        " You may call lower before you roll, and must then roll less.", "小なり宣言をしたら下回ればセーフ。"
    )
    return Game(
        game_id,
        label,
        Words(
            f"Dice Up ({kind.en}{', lower call' * lower_call})",
            f"ダイスアップ（{kind.ja}・小宣{'有' if lower_call else '無'}）",
        ),
        Words(
            f"Start with one die. Beat {aim.en}, up to ten dice, or you are out.{call.en * lower_call} "
            "An equal total is out. The last one left wins.",
            f"ダイス1個から始めます。{aim.ja}を上回れなければ脱落です（最大10個）。{call.ja * lower_call}"
            "同点は脱落。最後まで残った人の勝ちです。",
        ),
        BY_KORU,
        lambda players: DiceUp(
            shared=shared, lower_call=lower_call, totals=(0,) * players, standing=tuple(range(players))
        ),
        vocabulary=("lower", *LOWER_ALIASES),
    )


VARIANTS = (
    _variant("dice-up", "UP 1", shared=False, lower_call=False),
    _variant("dice-up-lower", "UP 2", shared=False, lower_call=True),
    _variant("dice-up-shared", "UP 3", shared=True, lower_call=False),
    _variant("dice-up-shared-lower", "UP 4", shared=True, lower_call=True),
)
