"""What happened in a run, with the reasons as data.

An event that follows from a press carries `game` as it stood before that press, so the event alone is
enough to work out what another press would have done.
"""

from dataclasses import dataclass
from typing import Literal

from colocube_engine.colocuber import Verdict
from colocube_engine.cubes import Cube
from colocube_engine.message import Half
from colocube_engine.rules import Rules
from colocube_engine.state import Game, PauseReason

StrikeCause = Literal["played_cube", "wrong_judgement", "streak", "wrong_press"]
NewGameReason = Literal["strike", "opponent_won", "deck_spent"]
FailCause = Literal["time", "strikes", "operator", "abandoned"]


@dataclass(frozen=True, slots=True)
class Started:
    rules: Rules


@dataclass(frozen=True, slots=True)
class Dealt:
    cube: Cube


@dataclass(frozen=True, slots=True)
class Ignored:
    half: Half
    second: int
    number: int
    game: Game


@dataclass(frozen=True, slots=True)
class Named:
    half: Half
    second: int
    cube: Cube
    game: Game


@dataclass(frozen=True, slots=True)
class Judged:
    """A round was judged correctly. The wins are the new score."""

    half: Half
    verdict: Verdict
    player_wins: int
    opponent_wins: int


@dataclass(frozen=True, slots=True)
class Matched:
    """In `lookup`, the press was the book's for that cube."""

    half: Half
    second: int
    cube: Cube
    player_wins: int


@dataclass(frozen=True, slots=True)
class Strike:
    cause: StrikeCause
    strikes: int
    half: Half
    second: int
    cube: Cube
    """The player's cube or, in `lookup`, the one on show."""
    verdict: Verdict | None
    """None when no round took place: the cube had been played, or the press was not the book's."""
    game: Game


@dataclass(frozen=True, slots=True)
class NewGame:
    reason: NewGameReason


@dataclass(frozen=True, slots=True)
class Solved:
    forced: bool


@dataclass(frozen=True, slots=True)
class Failed:
    cause: FailCause


@dataclass(frozen=True, slots=True)
class Paused:
    reason: PauseReason


@dataclass(frozen=True, slots=True)
class Resumed:
    pass


@dataclass(frozen=True, slots=True)
class TimeAdded:
    seconds: float


@dataclass(frozen=True, slots=True)
class StrikesSet:
    strikes: int


@dataclass(frozen=True, slots=True)
class TakenBack:
    pass


@dataclass(frozen=True, slots=True)
class ClockFollowed:
    """The countdown begins to follow the room's clock, or changes course to keep with it."""

    jump: float
    """Seconds added at once, or taken away. 0 while it closes a gap gently."""


@dataclass(frozen=True, slots=True)
class Revived:
    strikes: int


RunEvent = (
    Started | Dealt | Ignored | Named | Judged | Strike | NewGame | Solved | Failed | Paused | Resumed
    | TimeAdded | StrikesSet | TakenBack | Matched | ClockFollowed | Revived
)  # fmt: skip
