"""What a run asks of a module. A module knows nothing of the clock, the strikes or another module."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import ClassVar, Literal, NamedTuple

from colocube_engine.colocuber import Verdict
from colocube_engine.cubes import NUMBERS, Cube
from colocube_engine.deck import Deck
from colocube_engine.events import RunEvent
from colocube_engine.message import HALVES, SECONDS, Half
from colocube_engine.rules import Rules

Prospect = Literal["win", "lose", "tie", "ignored", "strike"]
SAFE: tuple[Prospect, ...] = ("win", "lose", "tie")


class Option(NamedTuple):
    half: Half
    second: int
    cube: Cube | None
    """The cube that the press names or judges, if it does either."""
    outcome: Prospect
    """Where a module has no rounds to win or lose, "win" is a right press."""


class Miss(NamedTuple):
    """Why a press is a strike."""

    cause: str
    cube: Cube | None
    verdict: Verdict | None = None


class Outcome(NamedTuple):
    """What a deal or a press leads to. A press that is ignored leaves the very same `game`."""

    game: "Module"
    deck: Deck
    events: tuple[RunEvent, ...] = ()
    solved: bool = False
    miss: Miss | None = None


class Module(ABC):
    """A frozen dataclass, each of whose instances is one position in the module's game."""

    __slots__ = ()

    name: ClassVar[str]
    uses_book: ClassVar[bool] = False
    """Whether the owner's code book decides its answers, so that its play may give a secret away."""
    numbers: ClassVar[range] = NUMBERS
    """Those that a script may `deal` it."""
    lines: ClassVar[Mapping[str, Callable[[Sequence[str]], object]]] = {}
    """Its own lines in a replay script, for `Deck.fixed`. A reader's ValueError says what is allowed."""
    patience: ClassVar[float | None] = None
    """Seconds for which it waits for a press, after `busy`, before it is shown `afresh`."""
    takes_haste: ClassVar[bool] = False
    """Whether a press counts however soon it follows another."""

    @classmethod
    @abstractmethod
    def deal(cls, rules: Rules, deck: Deck) -> Outcome: ...

    @classmethod
    @abstractmethod
    def needed(cls, rules: Rules) -> int:
        """How many wins, or right answers, solve it."""

    @abstractmethod
    def press(self, half: Half, second: int, rules: Rules, deck: Deck) -> Outcome: ...

    @abstractmethod
    def options(self, rules: Rules) -> tuple[Option, ...]:
        """All 120 presses: front at :00 to :59, then back."""

    def best(self, safe: tuple[Option, ...]) -> tuple[Option, ...]:
        """Of the presses that cost no strike, those that help most."""
        return tuple(option for option in safe if option.outcome == "win") or safe

    def afresh(self) -> "Module":
        """With `patience`: the position for players who have lost the thread. It may be this very one."""
        return self

    @property
    @abstractmethod
    def cube(self) -> Cube | None:
        """The cube on show."""

    @property
    @abstractmethod
    def public(self) -> Mapping[str, object]:
        """Its part of the prop's state, such as `player_wins`. It tells no answer."""

    @property
    def timed(self) -> bool:
        """Whether the second of the next press matters."""
        return False

    @property
    def busy(self) -> float:
        """Seconds, once it is on show, in which it has something to play and takes no press."""
        return 0.0

    @property
    def phase(self) -> Literal["message", "judge"]:
        return "message"


@cache
def at_any_second(half: Half, cube: Cube | None, outcome: Prospect) -> tuple[Option, ...]:
    return tuple(Option(half, second, cube, outcome) for second in SECONDS)


def whenever(right: Collection[Half], wrong: Prospect = "strike") -> tuple[Option, ...]:
    """The options of a module in which only the button matters."""
    front, back = (at_any_second(half, None, "win" if half in right else wrong) for half in HALVES)
    return front + back
