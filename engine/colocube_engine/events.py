"""What happened in a run, with the reasons as data.

An event that follows from a press carries `game`, the module's position before that press, so the event
alone is enough to work out what another press would have done.
"""

from typing import Any, Literal

from colocube_engine.colocuber import Verdict
from colocube_engine.cubes import Cube
from colocube_engine.frozen import frozen
from colocube_engine.message import Half
from colocube_engine.rules import Rules

PauseReason = Literal["operator", "power", "display", "menu"]
NewGameReason = Literal["strike", "opponent_won", "deck_spent"]
FailCause = Literal["time", "strikes", "operator", "abandoned"]


@frozen
class Started:
    rules: Rules


@frozen
class Dealt:
    cube: Cube


@frozen
class Ignored:
    half: Half
    second: int
    number: int
    game: Any


@frozen
class Named:
    half: Half
    second: int
    cube: Cube
    game: Any


@frozen
class Judged:
    """A round was judged correctly. The wins are the new score."""

    half: Half
    verdict: Verdict
    player_wins: int
    opponent_wins: int


@frozen
class Matched:
    """In `lookup`, the press was the book's for that cube."""

    half: Half
    second: int
    cube: Cube
    count: int
    """Right answers in a row, with this one."""


@frozen
class Moved:
    """A press that was no strike, in a module where only the button matters."""

    half: Half
    move: str
    """The module's own word for what it did."""
    game: Any


@frozen
class NextStage:
    """A module goes on to another part of its game, with a sound of its own."""

    stage: str


@frozen
class ShownAgain:
    """Players stopped part-way, so the module begins its showing again."""


@frozen
class Strike:
    cause: str
    """The module's own word for it."""
    strikes: int
    half: Half
    second: int
    cube: Cube | None
    """The cube that the press named or judged, or else the one on show."""
    verdict: Verdict | None
    """None unless the press judged a round of Colocuber."""
    game: Any


@frozen
class NewGame:
    reason: NewGameReason


@frozen
class ModuleSolved:
    """Only in a run of several."""

    forced: bool


@frozen
class Solved:
    forced: bool


@frozen
class Failed:
    cause: FailCause


@frozen
class Paused:
    reason: PauseReason


@frozen
class Resumed:
    pass


@frozen
class TimeAdded:
    seconds: float


@frozen
class StrikesSet:
    strikes: int


@frozen
class TakenBack:
    pass


@frozen
class ClockFollowed:
    """The countdown begins to follow the room's clock, or changes course to keep with it."""

    jump: float
    """Seconds added at once, or taken away. 0 while it closes a gap gently."""


@frozen
class Revived:
    strikes: int


RunEvent = (
    Started | Dealt | Ignored | Named | Judged | Strike | NewGame | Solved | Failed | Paused | Resumed
    | TimeAdded | StrikesSet | TakenBack | Matched | ClockFollowed | Revived
    | ModuleSolved | Moved | NextStage | ShownAgain
)  # fmt: skip
