"""Notices that the prop can't hear itself, the only sign of an access list that denies in silence."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from colocube_firmware.net.room.background import within
from colocube_firmware.net.room.mqtt.dialect import Message

ECHO_SECONDS = 2.0
ASK_AGAIN_AFTER = 5.0


class Echo:
    """Of one connection. `changed` is called when `silent_on` does."""

    def __init__(self, topics: Collection[str], changed: Callable[[], None]) -> None:
        self.topics = topics
        self.silent_on: str | None = None
        self._changed = changed
        self._heard = asyncio.Event()
        self._awaited: asyncio.Queue[str] = asyncio.Queue(1)

    @contextmanager
    def saying(self, message: Message) -> Iterator[None]:
        """The wait begins once the broker has taken the message, so a slow broker isn't blamed for it."""
        if watched := message.topic in self.topics:
            self._heard.clear()
        yield
        if watched and self._awaited.empty():
            self._awaited.put_nowait(message.topic)

    def hear(self, topic: str) -> None:
        if topic in self.topics:
            self._heard.set()
            if self.silent_on:
                self.silent_on = None
                self._changed()

    async def keep_watch(self, ask_again: Callable[[], None]) -> None:
        while True:
            topic = await self._awaited.get()
            if not await within(ECHO_SECONDS, self._heard):
                self.silent_on = topic
                self._changed()
                # A broker reloads its access list without dropping anyone.
                while self.silent_on and not await within(ASK_AGAIN_AFTER, self._heard):
                    ask_again()
