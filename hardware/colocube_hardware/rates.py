"""Tells when something has kept happening too often. No clock: each occurrence brings its time."""

from collections import deque
from typing import NamedTuple

CALM = 2.0  # an alarm ends this long after its rate was last reached


class Rate(NamedTuple):
    a_second: int
    seconds: int


class RateAlarm:
    """Raised by a burst, or by a lower rate that is kept up."""

    def __init__(self, kept_up: Rate, burst: int | None = None) -> None:
        """`burst` is a number of occurrences within one second."""
        self.until: float | None = None
        self._rate, self._burst = kept_up, burst
        self._times: deque[float] = deque()

    def count(self, at: float) -> None:
        times, (a_second, seconds) = self._times, self._rate
        if times and at - times[-1] >= CALM:
            times.clear()
        times.append(at)
        while at - times[0] >= seconds:
            times.popleft()
        # At exactly the rate, the first and the last are one interval short of the whole time.
        kept_up = len(times) >= a_second * seconds and at - times[0] > seconds - 1.5 / a_second
        if kept_up or (self._burst and len(times) >= self._burst and at - times[-self._burst] < 1):
            self.until = at + CALM

    def forget_after(self, time: float) -> None:
        """Take the latest occurrence back, if it came after this."""
        if self._times and self._times[-1] > time:
            self._times.pop()

    def end(self) -> None:
        self.until = None
