"""A run is one attempt at a list of modules, against one clock. It holds the position of the one in play."""

from dataclasses import dataclass, field
from typing import Literal

from colocube_engine.countdown import Countdown
from colocube_engine.cubes import Cube
from colocube_engine.deck import Deck
from colocube_engine.events import PauseReason, RunEvent
from colocube_engine.module import Module
from colocube_engine.rules import Rules

Status = Literal["running", "paused", "solved", "failed"]
Phase = Literal["message", "judge", "solved", "failed"]


@dataclass(frozen=True, slots=True)
class Position:
    """As much of a run as a press can change."""

    game: Module
    place: int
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
    game: Module
    countdown: Countdown
    status: Status = "running"
    strikes: int = 0
    paused_by: PauseReason | None = None
    adjusted: bool = False
    """Whether an operator changed the time, the strikes or the result, or held the clock with the menu."""
    before_press: Position | None = field(default=None, compare=False, repr=False)
    """What taking a press back returns to."""
    locked_until: float = 0.0
    """After a strike, presses do nothing until the clock has run this long."""
    follows: bool = False
    """Whether the countdown follows a room's clock."""
    offset: float = 0.0
    """What it has more than the room's clock, or less: the cost of strikes, and the operator's gifts."""
    penalties: tuple[Penalty, ...] = field(default=(), compare=False, repr=False)
    """One for each strike that stands."""
    place: int = 0
    """Of the module in play, in the rules' list."""
    opens_at: float = 0.0
    """How long the clock must have run for that module to take presses."""
    moved_at: float = field(default=0.0, compare=False)
    """How long it had run when the module came to its position."""
    untold: tuple[RunEvent, ...] = field(default=(), compare=False, repr=False)
    """What the module did after the strike that ended the run. Players see it only if the run is revived."""

    def lockout(self, now: float) -> float:
        """Seconds of running clock that are left of the wait after a strike."""
        return self._until(self.locked_until, now)

    def changeover(self, now: float) -> float:
        """Seconds of running clock until the next module takes the place of the one just solved."""
        return self._until(self.opens_at, now)

    def deaf_for(self, now: float) -> float:
        """Seconds of running clock until presses count again."""
        if busy := self.game.busy:
            return self._until(self._last_shown_at(now) + busy, now)
        return self._until(max(self.locked_until, self.opens_at), now)

    def on_show_for(self, now: float) -> float:
        """Seconds of running clock for which players have seen this position."""
        return max(0.0, round(self.countdown.elapsed(now) - self._last_shown_at(now), 6))

    def lapsed_at(self, now: float) -> float | None:
        """How long the clock had run when the module's patience ended, if that undoes some presses."""
        if self.status != "running" or self.game.afresh() is self.game:
            return None
        return self._shown_at + self._showing if self._last_shown_at(now) > self._shown_at else None

    @property
    def serial(self) -> str:
        return self.deck.serial

    @property
    def over(self) -> bool:
        return self.status in ("solved", "failed")

    @property
    def phase(self) -> Phase:
        return self.status if self.status == "solved" or self.status == "failed" else self.game.phase

    @property
    def cube(self) -> Cube | None:
        """The cube that the prop shows."""
        return None if self.over else self.game.cube

    @property
    def _shown_at(self) -> float:
        return max(self.locked_until, self.opens_at, self.moved_at)

    @property
    def _showing(self) -> float:
        return self.game.busy + (self.game.patience or 0.0)

    def _last_shown_at(self, now: float) -> float:
        """A module with patience plays over and over while nobody presses."""
        if self.game.patience is None:
            return self._shown_at
        waited = max(0.0, self.countdown.elapsed(now) - self._shown_at)
        return self._shown_at + (waited + 1e-6) // self._showing * self._showing

    def _until(self, elapsed: float, now: float) -> float:
        return 0.0 if self.over else max(0.0, round(elapsed - self.countdown.elapsed(now), 6))
