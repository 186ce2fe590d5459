"""What the rest of the firmware may ask of a module's kit. A `game` is a position of that module."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from colocube_engine import Rules
from colocube_engine.events import RunEvent
from colocube_engine.module import Module, Option
from colocube_firmware.common.words import Text
from colocube_firmware.kits.pages import Pages
from colocube_firmware.kits.parts.cards import Card
from colocube_firmware.kits.parts.marks import Marks
from colocube_firmware.render.canvas import Look

G = TypeVar("G", bound=Module)


class Showing(NamedTuple):
    """All that a picture may depend on, besides the game."""

    rules: Rules
    look: Look
    marks: Marks
    """The run's: its strikes, a pause, a fault."""
    aids: bool = False
    seconds: float = 0.0
    """Of running clock, for which this position has been on show."""
    held: bool = False
    """Whether presses that began while the module played still go on, and so don't count."""


class View(NamedTuple):
    picture: bytes
    until: float | None = None
    """The `seconds` at which it next changes by itself."""
    tone: float | None = None


class Pictures(NamedTuple):
    draw: Callable[[Any, Showing], View]
    """The game's loop asks at every turn."""
    gallery: Callable[[Look], Iterator[tuple[str, bytes]]]
    """Every picture, named, for the flash tests and the power budget."""


class Slip(NamedTuple):
    """What the team probably meant."""

    name: str
    text: Text


class Account(NamedTuple):
    """What the timeline says under an event's headline."""

    note: str = ""
    working: Sequence[Text] = ()
    slips: Sequence[Slip] = ()
    """The likeliest first."""
    winner: str | None = None
    """Whose gain the press was: "player", "opponent" or "tie"."""


class Coach(ABC, Generic[G]):
    """What the game master is told. `option` is the press to lead the team to."""

    after_strike: ClassVar[Text]
    """What a strike does to the module."""
    has_choices: ClassVar[bool] = False
    """Whether a team may win, lose or tie by choice. If so, the second hint picks a cube for it."""

    @abstractmethod
    def why(self, game: G, rules: Rules, option: Option) -> Text:
        """Goes under the live answer."""

    @abstractmethod
    def hints(self, game: G, rules: Rules, option: Option) -> tuple[Text, Text, Text]:
        """To be read to the team: a nudge, the way, the answer."""

    @abstractmethod
    def headline(self, event: RunEvent) -> Text:
        """One line on each kind of event that the module brings, its strikes included."""

    def account(self, event: RunEvent, rules: Rules, before: RunEvent | None, gap: float | None) -> Account:
        """For a strike, `before` is the press that led up to it, `gap` seconds earlier."""
        return Account()

    def warning(self, game: G, rules: Rules) -> str:
        """Of a trap that the team can still steer round."""
        return ""

    def trapped(self, fatal: bool) -> tuple[Text, tuple[Text, Text, Text]]:
        """Why every press is a strike, and the hints then. Only a module where that can happen needs it."""
        raise NotImplementedError


class Odds(NamedTuple):
    blind_chances: Callable[[Rules], Iterator[float]]
    """The most that a blind player's chance can be at its first attempt, its second, and so on without end.

    An attempt ends in a solve or a strike. The game's loop asks, so this is arithmetic and plays nothing.
    """
    thinking: Callable[[Any, Random], float]
    """Seconds until a team with the manual knows its next press: an estimate, not a measurement."""
    slip: float = 0.1
    """The share of its presses that such a team gets wrong."""


class Printing(NamedTuple):
    """All that a printed page may depend on."""

    rules: Rules
    look: Look
    aids: bool
    on_cards: bool


class Manual(NamedTuple):
    """The folder's manual.html gives the pages, and its cards.html the body of `card`."""

    summary: Callable[[Rules], Text]
    """For the sign: what solves a level of this module alone."""
    facts: Callable[[Printing], Mapping[str, Any]] = lambda printing: {}
    """For the two templates."""
    cards: tuple[Card, ...] = ()
    invitation: Text = Text("Can you crack the cube against the clock?")
    needs_pencil: bool = False
    origin: Text | None = None
    """Goes under the credit, unless that already names the module."""
    looks: str = ""
    """A `Text` on how to tell it from other modules, by the top of the cube."""


class Kit(NamedTuple):
    title: Text
    pictures: Pictures
    coach: Coach[Any]
    odds: Odds
    manual: Manual
    pages: Pages[Any] = Pages()
