"""Everything that can be done to a run."""

from dataclasses import dataclass
from typing import Literal

from colocube_engine.message import Half
from colocube_engine.state import PauseReason


@dataclass(frozen=True, slots=True)
class Press:
    half: Half
    second: int
    """What the display's right-hand pair read at first contact."""


@dataclass(frozen=True, slots=True)
class Wait:
    """Only lets time pass, which may end the run."""


@dataclass(frozen=True, slots=True)
class Pause:
    reason: PauseReason = "operator"


@dataclass(frozen=True, slots=True)
class Resume:
    pass


@dataclass(frozen=True, slots=True)
class AddTime:
    seconds: float


@dataclass(frozen=True, slots=True)
class SetStrikes:
    count: int


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Undo the last press that changed the game, with any strike that it cost. The clock goes on."""


@dataclass(frozen=True, slots=True)
class FollowClock:
    seconds: float
    """What the room's clock shows."""


@dataclass(frozen=True, slots=True)
class Revive:
    """Take a failed run back into play, paused, with a strike in hand."""

    seconds: float | None = None
    """The time that it then has. Without it: what it had, and two minutes at least."""


@dataclass(frozen=True, slots=True)
class Solve:
    pass


@dataclass(frozen=True, slots=True)
class Fail:
    cause: Literal["operator", "abandoned"] = "operator"


Action = Press | Wait | Pause | Resume | AddTime | SetStrikes | TakeBack | FollowClock | Revive | Solve | Fail
