"""What Koru's Dice Uno and the joint version share: the opening, the call, wilds, and how effects land."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import ClassVar, Self

from colocube_engine.dice.cup import MAX_DICE, Cup
from colocube_engine.dice.events import Kind, Result, Roll
from colocube_engine.dice.game import Place, Seats, State, View, put, seats_to, spelled, with_seat, without
from colocube_engine.dice.moves import Move, dice_moves, seat_moves
from colocube_engine.dice.odds import expected, ways
from colocube_engine.words import Words

CALL = Move("uno", "Uno", Words("Uno", "ウノ"), aliases=("ウノ", "うの"))
DRAW = Move("draw", "GEt", Words("draw a seat", "ドロー"), aliases=("ドロー", "どろー"))
VOCABULARY = ("field", *CALL.spellings, *DRAW.spellings)
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59)


class Wild(Enum):
    ROLL = auto()
    CHOOSE = auto()


@dataclass(frozen=True, slots=True)
class Effects:
    draws: int = 0
    skip: bool = False
    reverse: bool = False
    again: bool = False
    wild: Wild | None = None


@cache
def prime_factors(total: int) -> tuple[int, ...]:
    return tuple(prime for prime in _PRIMES if total % prime == 0)


@cache
def is_void(total: int) -> bool:
    odd = [prime for prime in prime_factors(total) if prime != 2]
    return bool(odd) and min(odd) >= 23


def multiples_hint(factors: list[int]) -> Words:
    return Words(f"needs a multiple of {spelled(factors, ' or ')}", f"{spelled(factors, 'か')}の倍数を出す")


@dataclass(frozen=True, kw_only=True)
class Uno(State):
    HIGHEST_SEAT: ClassVar[int]
    WILD_TOTALS: ClassVar[tuple[int, ...]] = ()  # those that fit only by being wild

    seats: tuple[Seats, ...]
    order: tuple[int, ...] = ()  # of play, in its present direction
    field: int = 0  # 0 during the opening
    bids: tuple[Roll, ...] = ()  # the opening rolls, oldest first
    rivals: tuple[int, ...] = ()  # who may still open
    waiting: tuple[int, ...] = ()  # who rolls for the opening after this player
    called: frozenset[int] = frozenset()
    skipped: frozenset[int] = frozenset()
    wild: Wild | None = None
    again: bool = False  # once the wild is settled

    @staticmethod
    @abstractmethod
    def fits(total: int, field: int) -> bool: ...

    @staticmethod
    @abstractmethod
    def effects(roll: Roll, field: int) -> Effects: ...

    @staticmethod
    @abstractmethod
    def drawn_seat(seats: Seats, player: int, cup: Cup) -> int: ...

    @staticmethod
    @abstractmethod
    def hint(field: int) -> Words:
        """Which totals fit."""

    @classmethod
    def opening(cls, players: int) -> Self:
        everyone = tuple(range(players))
        return cls(seats=(seats_to(cls.HIGHEST_SEAT),) * players, rivals=everyone, waiting=everyone[1:])

    def moves(self) -> tuple[Move, ...]:
        seats = self.seats[self.turn]
        if not self.field:
            return seat_moves(seats, best=seats[-1])
        if self.wild is Wild.ROLL:
            return _wild_rolls(type(self), frozenset(seats))
        if self.wild is Wild.CHOOSE:
            return _wild_numbers(type(self), seats)
        call = (CALL,) if len(seats) == 1 and self.turn not in self.called else ()
        if _hopeful_seats(type(self), self.field).isdisjoint(seats):
            return (DRAW,)
        chances = _chances(type(self), self.field)
        possible = [seat for seat in seats if chances[seat]]
        return call + seat_moves(possible, best=max(possible, key=chances.__getitem__))

    def after(self, move: Move, cup: Cup) -> Self:
        player = self.turn
        if move is CALL:
            cup.note(Kind.CALLS, player, words=CALL.words)
            return replace(self, called=self.called | {player})
        if move is DRAW:
            return self._drawn(player, 1, cup)._passed_on()
        if self.wild:
            return self._wild_settled(move, cup)
        roll = cup.roll(player, move.dice)
        if not self.field:
            return self._bid(roll, cup)
        if not self.fits(roll.total, self.field):
            cup.note(Kind.MISSES, player)
            return self._passed_on()
        if is_void(roll.total):
            return self._voided(roll, cup)._passed_on()
        state = self._placed(roll, cup)
        return state if state.result else state._affected(self.effects(roll, self.field), cup)

    def _bid(self, roll: Roll, cup: Cup) -> Self:
        state = replace(self, bids=(*self.bids, roll))
        if self.waiting:
            return replace(state, turn=self.waiting[0], waiting=self.waiting[1:])
        bids = {bid.player: bid for bid in state.bids}
        best = max((bids[p].total for p in self.rivals), key=lambda total: (len(prime_factors(total)), total))
        first, *tied = (p for p in self.rivals if bids[p].total == best)
        if tied:
            cup.note(Kind.TIES, tied[-1])
            return replace(state, rivals=(first, *tied), turn=first, waiting=tuple(tied))
        if is_void(best):
            return replace(state._voided(bids[first], cup), turn=first)
        rest = sorted(bids.keys() - {first}, key=lambda p: (bids[p].total, p))
        return replace(
            state._placed(bids[first], cup), order=(first, *rest), turn=rest[0], bids=(), rivals=()
        )

    def _voided(self, roll: Roll, cup: Cup) -> Self:
        cup.note(Kind.VOID, roll.player, roll.total)
        return self._drawn(roll.player, 1, cup)

    def _placed(self, roll: Roll, cup: Cup) -> Self:
        player, result = roll.player, None
        cup.note(Kind.PLACES, player, roll.total)
        seats = without(self.seats[player], [len(roll.faces)])
        if not seats and player in self.called:
            result = Result((player,))
        elif not seats:
            cup.note(Kind.FORGETS_CALL, player)
            seats = seats_to(self.HIGHEST_SEAT)
        return replace(self, seats=put(self.seats, player, seats), field=roll.total, result=result)

    def _affected(self, effects: Effects, cup: Cup) -> Self:
        state, player = self, self.turn
        two_players = len(self.seats) == 2
        again = effects.again or (effects.reverse and two_players)
        if effects.reverse and not two_players:
            cup.note(Kind.REVERSES, player)
            state = replace(state, order=self.order[::-1])
        victim = state._next_after(player)
        if effects.draws:
            state = state._drawn(victim, effects.draws, cup)
        if effects.skip:
            cup.note(Kind.SKIPPED, victim)
            state = replace(state, skipped=self.skipped | {victim})
        if again:
            cup.note(Kind.GOES_AGAIN, player)
        if effects.wild:
            cup.note(Kind.WILD, player)
            return replace(state, wild=effects.wild, again=again)
        return state if again else state._passed_on()

    def _wild_settled(self, move: Move, cup: Cup) -> Self:
        if self.wild is Wild.CHOOSE:
            field = int(move.token.removeprefix("field"))
        else:
            while is_void(field := cup.roll(self.turn, move.dice).total):
                cup.note(Kind.VOID, self.turn, field)
        cup.note(Kind.PLACES, self.turn, field)
        state = replace(self, field=field, wild=None, again=False)
        return state if self.again else state._passed_on()

    def _drawn(self, player: int, count: int, cup: Cup) -> Self:
        seats = self.seats[player]
        for _ in range(count):
            seat = self.drawn_seat(seats, player, cup)
            cup.note(Kind.GAINS_SEAT, player, seat)
            seats = with_seat(seats, seat)
        return replace(self, seats=put(self.seats, player, seats), called=self.called - {player})

    def _next_after(self, player: int) -> int:
        return self.order[(self.order.index(player) + 1) % len(self.order)]

    def _passed_on(self) -> Self:
        player, skipped = self._next_after(self.turn), self.skipped
        while player in skipped:
            player, skipped = self._next_after(player), skipped - {player}
        return replace(self, turn=player, skipped=skipped)

    def view(self) -> View:
        places = tuple(
            Place(seats, remark=CALL.words if player in self.called else None)
            for player, seats in enumerate(self.seats)
        )
        if not self.field:
            return View(
                places, headline=0, remark=Words("rolling for the order of play", "順番決め"), order=()
            )
        remark = (
            Words("wild: set a new field", "ワイルド：場を決める") if self.wild else self.hint(self.field)
        )
        return View(places, self.field, self.field, remark=remark, order=self.order)


@cache
def _chances(rules: type[Uno], field: int) -> dict[int, float]:
    """For each seat, the chance that it is placed."""
    return {
        seat: expected(seat, lambda total: rules.fits(total, field) and not is_void(total))
        for seat in seats_to(rules.HIGHEST_SEAT)
    }


@cache
def _hopeful_seats(rules: type[Uno], field: int) -> frozenset[int]:
    """The seats that spare a player from drawing. A wild counts only where nothing else can be placed."""
    totals = {
        total
        for total in range(1, 6 * rules.HIGHEST_SEAT + 1)
        if rules.fits(total, field) and not is_void(total)
    }
    totals = totals.difference(rules.WILD_TOTALS) or totals
    return frozenset(seat for seat in seats_to(rules.HIGHEST_SEAT) if not totals.isdisjoint(ways(seat)))


@cache
def _chance_after_wild(rules: type[Uno], count: int, seat: int) -> float:
    return expected(count, lambda field: _chances(rules, field)[seat])


@cache
def _wild_rolls(rules: type[Uno], seats: frozenset[int]) -> tuple[Move, ...]:
    counts = seats_to(MAX_DICE)
    return dice_moves(
        counts, max(counts, key=lambda n: sum(_chance_after_wild(rules, n, s) for s in sorted(seats)))
    )


def _wild_numbers(rules: type[Uno], seats: Seats) -> tuple[Move, ...]:
    numbers = [number for number in range(1, 6 * rules.HIGHEST_SEAT + 1) if not is_void(number)]
    best = max(numbers, key=lambda number: sum(_chances(rules, number)[seat] for seat in seats))
    return tuple(
        Move(f"field{n}", f"F{n:3}", Words(f"make the field {n}", f"場を{n}にする"))
        for n in sorted(numbers, key=lambda n: (n < best, n))
    )
