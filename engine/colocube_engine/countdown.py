"""The countdown, as arithmetic on times that the caller supplies."""

from dataclasses import dataclass, replace
from math import ceil, copysign

from colocube_engine.rules import MAX_TIME

SLEW = 0.1
"""How much faster or slower the countdown runs to close a gap: too little to spoil a player's timing."""


@dataclass(frozen=True, slots=True)
class Countdown:
    """`left`, `spent` and `gap` hold at the time `since`, which is None while the clock stands.

    Every reading is computed from that one point, so lateness never adds up to drift.
    """

    left: float
    speed: float = 1.0
    since: float | None = None
    spent: float = 0.0
    gap: float = 0.0
    """Seconds still to be lost by running fast or, if negative, gained by running slow."""

    def remaining(self, now: float) -> float:
        return max(0.0, self.left - self._running_for(now) * self.speed - (self.gap and self._closed(now)))

    def elapsed(self, now: float) -> float:
        """Real seconds for which the clock has run, whatever its speed."""
        return self.spent + min(self._running_for(now), self._takes(self.left))

    def shown(self, now: float) -> int:
        """Whole seconds on the display. Rounded up, so that 00:00 appears just as time runs out."""
        return ceil(round(self.remaining(now), 6))

    def time_at(self, remaining: float) -> float | None:
        """When exactly that much will be left; None while the clock stands."""
        return None if self.since is None else self.since + self._takes(self.left - remaining)

    def wait_until(self, remaining: float, now: float) -> float:
        """Real seconds of running clock from now until that much is left. Negative if it is past."""
        return self._takes(self.left - remaining) - self._running_for(now)

    def next_turn(self, now: float) -> float | None:
        """When the display next changes."""
        return self.time_at(self.shown(now) - 1)

    def started(self, now: float) -> "Countdown":
        return replace(self, since=now)

    def stopped(self, now: float) -> "Countdown":
        return replace(self.changed(now), since=None)

    def changed(self, now: float, *, speed: float | None = None, add: float = 0.0) -> "Countdown":
        """Time that has passed is settled at the old speed before the change applies."""
        left = min(max(self.remaining(now) + add, 0.0), MAX_TIME)
        since = None if self.since is None else now
        return Countdown(left, speed or self.speed, since, self.elapsed(now), self.gap - self._closed(now))

    def _running_for(self, now: float) -> float:
        return 0.0 if self.since is None else max(0.0, now - self.since)

    def _closed(self, now: float) -> float:
        return copysign(min(abs(self.gap), self._running_for(now) * SLEW), self.gap)

    def _takes(self, seconds: float) -> float:
        """The real time, from `since`, in which the countdown loses that many."""
        slewing = seconds / (self.speed + copysign(SLEW, self.gap))
        return slewing if self.gap and slewing * SLEW < abs(self.gap) else (seconds - self.gap) / self.speed
