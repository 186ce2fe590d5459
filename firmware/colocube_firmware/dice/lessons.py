"""The games' own terms, each explained once a game, where it first comes up."""

from collections.abc import Iterable

from colocube_engine.dice import Event, Game, Kind, Match, Move, Note, Result, Words
from colocube_engine.dice.uno import CALL, DRAW

SEAT = Words(
    "A seat is one use of a number of dice: with seat 4 you roll four dice. You choose which seat to use.",
    "「席」は、その個数のダイスを1回振る権利です。4の席なら4個振ります。どの席を使うかは自分で選びます。",
)
OPENING = Words(
    "First everyone rolls a seat. The total with the most different prime factors opens the game.",
    "まず全員が席を1つ選んで振ります。素因数の種類がいちばん多い合計が、最初に場に出ます。",
)
FIELD = Words(
    "A total that is placed spends its seat and becomes the field, which the next player plays against.",
    "合計を「置く」と席を1つ消化し、その数が「場」になります。次の人は場に対して振ります。",
)
DRAWING = Words(
    "To draw is to gain a seat, so you have more to get rid of. You draw after the previous player's special "
    "roll, for a void total, or when no seat of yours could be placed.",
    "「ドロー」は席が増えることで、あがりが遠のきます。前の人の特殊効果、無効な合計、"
    "どの席でも置けないときに起こります。",
)
DRAWING_FOR_A_MISS = Words(
    "With no matching die you draw: you gain the seat that one more die names, and have more to get rid of.",
    "同じ目がないと「ドロー」です。もう1個振った目の席が増え、あがりが遠のきます。",
)
VOID = Words(
    "A void total is a prime of 23 or more, or twice one. It is never placed: its roller draws a seat or, "
    "after a wild, rolls again.",
    "「無効」な合計は、23以上の素数とその2倍です。場には置けず、振った人はドローします"
    "（ワイルドのあとは振り直し）。",
)
WILD = Words(
    "After a wild you set a new field, with any number of dice. That spends no seat.",
    "「ワイルド」のあとは、好きな個数のダイスで場を決め直します。席は使いません。",
)
CALLING = Words(
    "Call Uno before you roll your last seat. If you go out without the call, you get all your seats back.",
    "最後の席を振る前にウノを宣言します。宣言せずにあがると、席が全部戻ってやりなおしです。",
)
MELD = Words(
    "Dice that are laid down are a meld: a run such as 2-3-4, or a set such as 5-5-5. Those left over become "
    "a smaller seat.",
    "2-3-4のような連番が「順子」、5-5-5のような同じ目が「刻子」です。出さずに残ったダイスは、"
    "その個数の席になります。",
)
DRAWN_GAME = Words(
    "The game is a draw: these players finished level, and share first place.",
    "「引き分け」です。同点で並んだ人が、そろって1位になります。",
)

_AFTER_NOTE = {Kind.PLACES: FIELD, Kind.VOID: VOID, Kind.WILD: WILD, Kind.LAYS: MELD}
_ON_OFFER = {DRAW: DRAWING, CALL: CALLING}


class Teacher:
    """Each method gives the lessons that are due and have not been given yet."""

    def __init__(self, game: Game) -> None:
        self._drawing = DRAWING if game.knows(DRAW.token) else DRAWING_FOR_A_MISS
        self._given: set[Words] = set()

    def at_the_start(self, match: Match) -> list[Words]:
        view = match.view()
        return self._new(SEAT if view.places[0].seats else None, OPENING if view.order == () else None)

    def on_offer(self, moves: Iterable[Move]) -> list[Words]:
        return self._new(*map(_ON_OFFER.get, moves))

    def after(self, event: Event) -> list[Words]:
        if isinstance(event, Result):
            return self._new(DRAWN_GAME if event.draw else None)
        if isinstance(event, Note):
            return self._new(self._drawing if event.kind is Kind.GAINS_SEAT else _AFTER_NOTE.get(event.kind))
        return self._new(self._drawing if event.for_draw else None)

    def _new(self, *lessons: Words | None) -> list[Words]:
        new = [lesson for lesson in lessons if lesson is not None and lesson not in self._given]
        self._given.update(new)
        return new
