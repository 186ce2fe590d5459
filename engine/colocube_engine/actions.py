"""Everything that can be done to a run."""

from typing import Literal

from colocube_engine.events import PauseReason
from colocube_engine.frozen import frozen
from colocube_engine.message import Half


@frozen
class Press:
    half: Half
    second: int
    """What the display's right-hand pair read at first contact."""


@frozen
class Wait:
    """Only lets time pass, which may end the run."""


@frozen
class Pause:
    reason: PauseReason = "operator"


@frozen
class Resume:
    pass


@frozen
class AddTime:
    seconds: float


@frozen
class SetStrikes:
    count: int


@frozen
class Forgive:
    """Remove the last strike, end its wait, and return what it took off the clock, by its speed-up too."""


@frozen
class TakeBack:
    """Undo the last press that changed the game, with any strike that it cost. The clock goes on."""


@frozen
class FollowClock:
    seconds: float
    """What the room's clock shows."""


@frozen
class Revive:
    """Take a failed run back into play, paused, with a strike in hand."""

    seconds: float | None = None
    """The time that it then has. Without it: what it had, and two minutes at least."""


@frozen
class Solve:
    pass


@frozen
class SolveModule:
    """Solve just the module in play."""


@frozen
class Fail:
    cause: Literal["operator", "abandoned"] = "operator"


Action = (
    Press | Wait | Pause | Resume | AddTime | SetStrikes | Forgive | TakeBack | FollowClock | Revive | Solve
    | SolveModule | Fail
)  # fmt: skip
