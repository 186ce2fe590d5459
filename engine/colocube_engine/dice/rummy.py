"""Dice Rummy."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Self

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Kind, Result
from colocube_engine.dice.game import (
    BY_WAND,
    Game,
    Meld,
    Place,
    Seats,
    State,
    View,
    put,
    seats_to,
    spelled,
    with_seat,
    without,
)  # fmt: skip
from colocube_engine.dice.moves import Move, seat_moves
from colocube_engine.dice.odds import all_alike, all_in_groups
from colocube_engine.words import Words

Faces = tuple[int, ...]  # always sorted here

DONE = Move(
    "done", "End", Words("lay down no more", "もう出さない"), aliases=("pass", "パス", "おわり", "終わり")
)
PAIRS = Move("pairs", "PAIr", Words("lay down the pairs", "ペアを全部出す"), aliases=("ペア",))
RUNS = tuple(tuple(range(low, high + 1)) for low in range(1, 5) for high in range(low + 2, 7))
# The source's own example, and the one way to leave a gap in a run.
GAP_RUN, GAP_DICE = (2, 3, 4), (1, 6)


@dataclass(frozen=True, slots=True)
class Lay:
    move: Move
    what: Words
    faces: Faces
    onto: Faces = ()  # the shape of the meld that it extends


def _shape(faces: Faces) -> Faces:
    """All that matters about a meld: a run's faces, or a set's one face."""
    return faces[:1] if all_alike(faces) else faces


@cache
def _lay(faces: Faces, onto: Faces = ()) -> Lay:
    digits, shown, target = spelled(faces, ""), spelled(faces), spelled(onto)
    if len(onto) > 1:
        # The letter tells runs of three, four and five apart, when the same dice would fit more than one.
        token, label = f"add{digits}to{spelled(onto, '')}", f"{'EFG'[len(onto) - 3]}{digits:>3}"
        words = Words(
            f"{spelled(faces, ' and ')} on the run {target}", f"順子{target}に{spelled(faces, 'と')}"
        )
    elif onto:
        token, label = f"add{digits}", f"A{len(faces)}-{faces[0]}"
        words = Words(f"{shown} on the set of {target}s", f"{target}の刻子に{shown}")
    elif all_alike(faces):
        token, label = f"set{digits}", f"S{len(faces)}-{faces[0]}"
        words = Words(f"the set {shown}", f"刻子{shown}")
    else:
        token, label = f"run{digits}", f"r{faces[0]}-{faces[-1]}"
        words = Words(f"the run {shown}", f"順子{shown}")
    return Lay(Move(token, label, Words(f"lay down {words.en}", f"{words.ja}を出す")), words, faces, onto)


@cache
def _new_melds(dice: Faces) -> tuple[Lay, ...]:
    lays = [Lay(PAIRS, Words("the pairs", "ペア全部"), dice)] if dice and all_in_groups(dice, 2) else []
    lays += [_lay((face,) * size) for face in sorted(set(dice)) for size in range(dice.count(face), 2, -1)]
    return (*lays, *(_lay(run) for run in RUNS if set(run) <= set(dice)))


@cache
def _extensions(dice: Faces, shape: Faces, single: bool, gap: bool) -> tuple[Lay, ...]:
    if len(shape) == 1:
        return tuple(_lay(shape * size, shape) for size in range(dice.count(shape[0]), 0, -1))
    longer = [without(run, shape) for run in RUNS if set(shape) < set(run) <= {*shape, *dice}]
    if gap and shape == GAP_RUN and set(GAP_DICE) <= set(dice):
        longer.append(GAP_DICE)
    return tuple(_lay(added, shape) for added in longer if len(added) > 1 or single or len(shape) == 5)


def _lays(dice: Faces, shapes: frozenset[Faces], melded: bool, single: bool, gap: bool) -> Iterator[Lay]:
    yield from _new_melds(dice)
    if melded:
        for shape in sorted(shapes):
            yield from _extensions(dice, shape, single, gap)


@lru_cache(maxsize=4096)
def _ranked(
    dice: Faces, shapes: frozenset[Faces], melded: bool, single: bool, gap: bool
) -> tuple[tuple[int, Lay], ...]:
    """Each lay with the fewest dice that can be left by going on from it, fewest first."""
    ranked = []
    for lay in _lays(dice, shapes, melded, single, gap):
        left = without(dice, lay.faces)
        grown = shapes | {_shape(tuple(sorted(lay.faces + lay.onto)))}
        onward = _ranked(left, grown, True, single, gap) if left else ()
        ranked.append((onward[0][0] if onward else len(left), lay))
    return tuple(sorted(ranked, key=lambda option: (option[0], -len(option[1].faces))))


@dataclass(frozen=True, kw_only=True)
class Rummy(State):
    seats: tuple[Seats, ...]  # the dice in hand count as a seat throughout
    melds: tuple[Meld, ...] = ()
    dice: Faces = ()
    lays: tuple[Lay, ...] = ()  # what the dice allow, best first
    allows_gap: bool = True

    def moves(self) -> tuple[Move, ...]:
        if self.lays:
            return (*(lay.move for lay in self.lays), DONE)
        seats = self.seats[self.turn]
        return seat_moves(seats, best=seats[-1])

    def after(self, move: Move, cup: Cup) -> Self:
        player = self.turn
        if move is DONE:
            cup.note(Kind.PASSES, player)
            return self._holding(())
        if move.dice:
            state = self._holding(tuple(sorted(cup.roll(player, move.dice).faces)), single=move.dice == 1)
            if not state.lays:
                cup.note(Kind.MISSES, player)
            return state
        lay = next(lay for lay in self.lays if lay.move.token == move.token)
        cup.note(Kind.LAYS, player, words=lay.what)
        left = without(self.dice, lay.faces)
        mine = without(self.seats[player], [len(self.dice)])
        seats = put(self.seats, player, with_seat(mine, len(left)) if left else mine)
        result = None if seats[player] else Result((player,))
        return replace(self, seats=seats, melds=self._melds_after(lay), result=result)._holding(left)

    def _melds_after(self, lay: Lay) -> tuple[Meld, ...]:
        if lay.move is PAIRS:
            return (*self.melds, *(Meld(self.turn, (face, face)) for face in lay.faces[::2]))
        if not lay.onto:
            return (*self.melds, Meld(self.turn, lay.faces))
        fitting = [index for index, meld in enumerate(self.melds) if _shape(meld.faces) == lay.onto]
        index = min(fitting, key=lambda index: self.melds[index].owner != self.turn)
        meld = self.melds[index]
        return put(self.melds, index, Meld(meld.owner, tuple(sorted(meld.faces + lay.faces))))

    def _holding(self, dice: Faces, single: bool = False) -> Self:
        """The turn goes on only while some of the dice can go down."""
        if dice:
            shapes = frozenset(_shape(meld.faces) for meld in self.melds)
            melded = any(meld.owner == self.turn for meld in self.melds)
            if ranked := _ranked(dice, shapes, melded, single, self.allows_gap):
                return replace(self, dice=dice, lays=tuple(lay for _, lay in ranked))
        return replace(self, dice=(), lays=(), turn=(self.turn + 1) % len(self.seats))

    def view(self) -> View:
        places = tuple(Place(seats) for seats in self.seats)
        return View(places, len(self.seats[self.turn]), dice=self.dice, melds=self.melds)


_WITHOUT_GAP = Game(
    "rummy",
    "runS",
    Words("Dice Rummy", "ダイスラミー"),
    Words(
        "Roll one of your seats 1 to 6 and lay down runs or sets of three or more, or dice that are all "
        "pairs. Once you have melded you may extend anyone's melds: a set by one die, a run by two, or by "
        "one if it completes 1-6 or you rolled one die. The dice left over become a seat. Out of seats wins.",
        "1～6の席から1つ選んで振り、3個以上の順子か刻子、または全部ペアのダイスを場に出します。"
        "一度出せば誰の場にも付けられます。刻子は1個から、順子は2個から（1～6が完成するときと、"
        "1個だけ振ったときは1個でも可）。残ったダイスは席になります。席を使い切れば勝ちです。",
    ),
    BY_WAND,
    lambda players: Rummy(seats=(seats_to(6),) * players, allows_gap=False),
    vocabulary=("set", "run", "add", *PAIRS.spellings, *DONE.spellings),
    by_total=False,
)

GAME = replace(
    _WITHOUT_GAP,
    rules=Words(
        f"{_WITHOUT_GAP.rules.en} The run 2-3-4 also takes a 1 and a 6 together.",
        f"{_WITHOUT_GAP.rules.ja}順子2-3-4には1と6も一緒に付けられます。",
    ),
    opening=lambda players: Rummy(seats=(seats_to(6),) * players),
    earlier=_WITHOUT_GAP,
)
