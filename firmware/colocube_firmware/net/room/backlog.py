"""What waits to be sent: in order, bounded, and slowest to give up the results of runs."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

MOST_WAITING = 500
RESULTS = ("solved", "failed")


class _Waiting(NamedTuple, Generic[T]):
    item: T
    result: bool
    slot: object


class Backlog(Generic[T]):
    def __init__(self) -> None:
        self._waiting: deque[_Waiting[T]] = deque()
        self._filled, self._sent = asyncio.Event(), asyncio.Event()
        self._sent.set()
        self._dropped = 0

    def put(self, item: T, *, result: bool = False, slot: object = None) -> None:
        """A `slot` holds a reading, which the next one makes stale, unless it is a result."""
        if slot is not None and (last := self._last_in(slot)):
            if last.item == item:
                return
            if not last.result:
                self._waiting.remove(last)
        self._waiting.append(_Waiting(item, result, slot))
        while len(self._waiting) > MOST_WAITING:
            del self._waiting[next((n for n, old in enumerate(self._waiting) if not old.result), 0)]
            self._dropped += 1
        self._filled.set()
        self._sent.clear()

    @asynccontextmanager
    async def first(self) -> AsyncIterator[T]:
        """Wait for the next item. If the block raises, the item is first again."""
        while not self._waiting:
            self._filled.clear()
            await self._filled.wait()
        head = self._waiting.popleft()
        try:
            yield head.item
        except BaseException:
            self._waiting.appendleft(head)
            raise
        if not self._waiting:
            self._sent.set()

    async def sent(self) -> None:
        await self._sent.wait()

    def take_dropped(self) -> int:
        dropped, self._dropped = self._dropped, 0
        return dropped

    def _last_in(self, slot: object) -> _Waiting[T] | None:
        return next((old for old in reversed(self._waiting) if old.slot == slot), None)
