"""A run is one attempt at the module, against the clock. It holds one game of Colocuber at a time."""

from dataclasses import dataclass, field
from typing import Literal

from colocube_engine.countdown import Countdown
from colocube_engine.cubes import Color, Cube
from colocube_engine.deck import Deck
from colocube_engine.rules import Rules

Status = Literal["running", "paused", "solved", "failed"]
Phase = Literal["message", "judge", "solved", "failed"]
PauseReason = Literal["operator", "power", "display", "menu"]


@dataclass(frozen=True, slots=True)
class Game:
    """With a code book, `opponent` is the cube to look up, and `player_wins` counts the right answers."""

    opponent: Cube
    played: tuple[Cube, ...]
    """In order, both sides' cubes, those on the table included."""
    player: Cube | None = None
    pile: tuple[Cube, ...] = ()
    """The top is last."""
    player_wins: int = 0
    opponent_wins: int = 0
    streak: int = 0

    @property
    def discard(self) -> Color | None:
        return self.pile[-1].color if self.pile else None


@dataclass(frozen=True, slots=True)
class Position:
    """As much of a run as a press can change."""

    game: Game
    deck: Deck
    strikes: int
    time_lost: float = 0.0
    """What the press cost, if it was a strike."""


@dataclass(frozen=True, slots=True)
class Penalty:
    """What forgiving one strike must undo."""

    since: float
    """How long the clock had run."""
    time_lost: float = 0.0


@dataclass(frozen=True, slots=True)
class Run:
    rules: Rules
    deck: Deck
    game: Game
    countdown: Countdown
    status: Status = "running"
    strikes: int = 0
    paused_by: PauseReason | None = None
    adjusted: bool = False
    """Whether an operator changed the time, the strikes or the result, or held the clock with the menu."""
    before_press: Position | None = field(default=None, compare=False, repr=False)
    """What taking a press back returns to."""
    locked_until: float = 0.0
    """Presses do nothing until the clock has run this long."""
    follows: bool = False
    """Whether the countdown follows a room's clock."""
    offset: float = 0.0
    """What it has more than the room's clock, or less: the cost of strikes, and the operator's gifts."""
    penalties: tuple[Penalty, ...] = field(default=(), compare=False, repr=False)
    """One for each strike that stands."""

    def lockout(self, now: float) -> float:
        """Seconds of running clock until presses count again."""
        return 0.0 if self.over else max(0.0, round(self.locked_until - self.countdown.elapsed(now), 6))

    @property
    def over(self) -> bool:
        return self.status in ("solved", "failed")

    @property
    def phase(self) -> Phase:
        if self.status == "solved" or self.status == "failed":
            return self.status
        return "judge" if self.game.player else "message"

    @property
    def cube(self) -> Cube | None:
        """The cube that the prop shows."""
        return None if self.over else self.game.player or self.game.opponent
