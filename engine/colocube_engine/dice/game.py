"""What every game provides: a catalogue entry, its states, and a view of them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self, TypeVar

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Result
from colocube_engine.dice.moves import ROLL_WORDS, Move
from colocube_engine.words import Words

T = TypeVar("T")
Seats = tuple[int, ...]

BY_KORU = Words("Invented by Koru (瑚瑠).", "発案者：瑚瑠")
BY_WAND = Words("Invented by Wand (わんど).", "発案者：わんど")
BY_BOTH = Words("Invented by Wand (わんど) and Koru (瑚瑠).", "発案者：わんど、瑚瑠")
TRADITIONAL = Words("Traditional, brought to the table by Wand (わんど).", "伝統的なゲーム。紹介者：わんど")


@dataclass(frozen=True, slots=True)
class Place:
    """One player's part of the table. Seats and score are None in a game that has none."""

    seats: Seats | None = None  # ascending; may hold repeats, and JOKER
    score: int | None = None
    out: bool = False
    remark: Words | None = None


@dataclass(frozen=True, slots=True)
class Meld:
    owner: int
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class View:
    places: tuple[Place, ...]
    headline: int  # the number that matters most now, 0 to 9999
    field: int | None = None  # the total to beat, match or stay under
    dice: tuple[int, ...] = ()  # dice that lie on the table: to be matched, kept or melded
    melds: tuple[Meld, ...] = ()
    remark: Words | None = None
    order: tuple[int, ...] | None = None  # of play; None is round the table, and empty is still undecided


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    turn: int = 0
    result: Result | None = None

    @abstractmethod
    def moves(self) -> tuple[Move, ...]:
        """Never empty, best guess first. Stored games rely on which moves are here, not on their order."""

    @abstractmethod
    def after(self, move: Move, cup: Cup) -> Self:
        """The move is one of moves()."""

    @abstractmethod
    def view(self) -> View: ...


@dataclass(frozen=True)
class Game:
    id: str
    label: str  # at most four characters, for a seven-segment display
    title: Words
    rules: Words
    credit: Words
    opening: Callable[[int], State] = field(repr=False, compare=False)
    players: range = range(2, 7)
    vocabulary: tuple[str, ...] = ()  # how its moves other than rolls are spelled, up to the first digit
    by_total: bool = True  # False where only the faces of a roll count
    # A game that was begun under earlier rules is replayed, and finished, under them.
    earlier: "Game | None" = field(default=None, repr=False)

    adds_up: bool = False  # True where the field is a total that everyone adds to

    @property
    def revision(self) -> int:
        return self.earlier.revision + 1 if self.earlier else 1

    def knows(self, typed: str) -> bool:
        """Whether this is meant as a move, legal or not, rather than as talk."""
        return re.split(r"\d", typed)[0] in ("dice", "dicex", *ROLL_WORDS, *self.vocabulary)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[int, ...], taken: Iterable[int]) -> tuple[int, ...]:
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)


def with_seat(seats: Seats, seat: int) -> Seats:
    return tuple(sorted((*seats, seat)))


def seats_to(highest: int) -> Seats:
    return tuple(range(1, highest + 1))


def spelled(faces: Iterable[int], between: str = "-") -> str:
    return between.join(map(str, faces))


def round_words(number: int, rounds: int) -> Words:
    return Words(f"round {number} of {rounds}", f"{rounds}回戦中{number}回戦")
