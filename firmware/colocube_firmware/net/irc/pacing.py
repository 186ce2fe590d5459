"""How fast the bot listens and speaks. The caller supplies the time, in seconds."""

from collections import deque
from collections.abc import Container, Iterable

from colocube_firmware.common.rate_limit import RateLimit

SPOKEN_BURST = 4
HEARD_BURST = 8
MAX_BACKLOG = 40


def speakers(interval: float) -> RateLimit:
    """How often each person is listened to."""
    return RateLimit(HEARD_BURST, interval, one_by_one=True)


class Outbox:
    """Lines waiting for their turn. Channels take turns, so a long reply in one does not hold up another."""

    def __init__(self, interval: float) -> None:
        self._limit = RateLimit(SPOKEN_BURST, interval, one_by_one=True)
        self._queues: dict[str, deque[str]] = {}

    def add(self, channel: str, lines: Iterable[str]) -> None:
        self._queues.setdefault(channel, deque()).extend(lines)

    def is_full(self, channel: str) -> bool:
        return len(self._queues.get(channel, ())) >= MAX_BACKLOG

    def wait(self, channels: Container[str], now: float) -> float:
        """Until a line for one of those channels is due."""
        return self._limit.wait(now) if self._next(channels) else float("inf")

    def take(self, channels: Container[str], now: float) -> tuple[str, str] | None:
        channel = self._next(channels)
        if channel is None or not self._limit.allows(now):
            return None
        self._queues[channel] = self._queues.pop(channel)
        return channel, self._queues[channel].popleft()

    def _next(self, channels: Container[str]) -> str | None:
        return next((name for name, lines in self._queues.items() if lines and name in channels), None)
