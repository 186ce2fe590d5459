"""What a move brings about. Players are numbered from 0."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self

from colocube_engine.words import Words


@dataclass(frozen=True, slots=True)
class Roll:
    """Up to ten dice, left to right. The joker has no faces and a total of 100."""

    player: int
    faces: tuple[int, ...]
    total: int
    for_draw: bool = field(default=False, compare=False, repr=False)  # it only picks the seat to be drawn


class Kind(Enum):
    """What a note says of its player; n is the note's number."""

    CALLS = auto()  # declares the note's words
    SHOWS = auto()  # has the hand that the words name
    LAYS = auto()  # lays down the dice that the words name
    KEEPS = auto()  # n points, and rolls on
    PASSES = auto()
    LEADS = auto()
    TAKES_BANK = auto()
    WINS_POINTS = auto()  # n of them
    LOSES_POINTS = auto()  # n of them
    HOLDS = auto()  # has n points at risk
    NO_SCORE = auto()
    REACHES = auto()  # n
    TIES = auto()
    FALLS = auto()
    STARTS_OVER = auto()
    LAST_ROUND = auto()  # has brought it on
    COUNTS_AS = auto()  # the roll is worth n
    PLACES = auto()  # n is the new field
    SPENDS = auto()  # seat n
    MISSES = auto()
    VOID = auto()  # the total n is
    CLEARS = auto()
    REVOLUTION = auto()
    REVERSES = auto()
    GOES_AGAIN = auto()
    SKIPPED = auto()
    WILD = auto()
    GAINS_SEAT = auto()  # n
    FORGETS_CALL = auto()
    TIME_CALLED = auto()  # after n moves


@dataclass(frozen=True, slots=True)
class Note:
    kind: Kind
    player: int
    number: int = 0
    words: Words | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """The last event of a game. In a draw, the winners are those who share first place."""

    winners: tuple[int, ...]
    draw: bool = False

    @classmethod
    def highest(cls, standings: Sequence[int] | Sequence[tuple[int, ...]]) -> Self:
        best = max(standings)
        winners = tuple(player for player, standing in enumerate(standings) if standing == best)
        return cls(winners, draw=len(winners) > 1)


Event = Roll | Note | Result
