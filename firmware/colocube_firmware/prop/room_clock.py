"""What the prop knows of the room's clock, for a run that has yet to join it."""

from math import ceil
from typing import Any, NamedTuple

from colocube_engine.rules import MAX_TIME
from colocube_firmware.model.run_record import EARLIEST_PLAUSIBLE

_STANDS_AFTER = 2.0
"""A clock that has shown one second for this long has stopped."""
_REPEATS_WITHIN = 30.0
"""After a longer silence the same reading is news: some rooms send only their starting time."""


class RoomClock(NamedTuple):
    reading: float | None = None
    heard_at: float = 0.0
    left: float = 0.0
    """This team's time, as it was at `since`. It is 0 if the reading may be the last team's."""
    since: float = 0.0
    paused: bool = False

    @classmethod
    def restored(cls, saved: Any, now: float, wall: float) -> "RoomClock":
        """Only the wall clock can tell how long the prop was off. If it can't, the team gains that time."""
        match saved:
            case [float() | int() | None as reading, float() | int() as left, float(then), bool(paused)]:
                gone = max(0.0, wall - then) if then >= EARLIEST_PLAUSIBLE else 0.0
                return cls(reading, now, left, now - gone, paused)
        return cls()

    def saved(self, now: float, wall: float) -> list[Any]:
        return [self.reading, self.left, round(wall - (now - self.since), 1), self.paused]

    def time_left(self, now: float) -> int | None:
        """What the room's clock shows by now, if that is known and it has not run out."""
        left = ceil(self._left(now) - 1e-6)
        return min(left, MAX_TIME) if left > 0 else None

    def heard(self, reading: float, now: float) -> "RoomClock":
        held = now - self.since >= _STANDS_AFTER
        if reading == self.reading and now - self.heard_at <= _REPEATS_WITHIN:
            return self._replace(heard_at=now, left=0.0 if held and not self.paused else self.left)
        # A clock that counts down is not paused, though its last second may arrive after the pause.
        counts = held and self.reading is not None and reading < self.reading
        since = self.since if self.paused and not counts else now
        return RoomClock(reading, now, reading, since, self.paused and not counts)

    def with_pause(self, paused: bool, now: float) -> "RoomClock":
        return (
            self if paused == self.paused else self._replace(left=self._left(now), since=now, paused=paused)
        )

    def for_next_team(self) -> "RoomClock":
        """The reading is kept only so that a repeat of it is known."""
        return self._replace(left=0.0, paused=False)

    def _left(self, now: float) -> float:
        return self.left if self.paused else max(0.0, self.left - (now - self.since))
