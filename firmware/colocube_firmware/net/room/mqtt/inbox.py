"""Messages between their arrival and their turn. Every limit is one topic's, so a flood costs no other."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from colocube_firmware.common.errors import quoted
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.mqtt.dialect import Dialect
from colocube_firmware.net.room.mqtt.incoming import MOST_BYTES, Incoming, as_text

MOST_UNHANDLED = 200


class Inbox:
    def __init__(self, link: Link, dialects: Sequence[Dialect], incoming: Incoming) -> None:
        self.topics = {topic for dialect in dialects for topic in dialect.topics}
        self._link, self._dialects, self._incoming = link, dialects, incoming
        self._waiting: asyncio.Queue[tuple[str, str]] = asyncio.Queue()
        self._counts = Counter[str]()

    def put(self, topic: str, payload: bytes, retained: bool) -> None:
        if topic not in self.topics:
            return
        if retained:
            self._note(topic, payload)
        elif self._counts[topic] >= MOST_UNHANDLED:
            self._incoming.refuse(topic, "busy", f"{MOST_UNHANDLED} messages are waiting already.")
        elif (text := self._incoming.admit(topic, payload)) is not None:
            self._counts[topic] += 1
            self._waiting.put_nowait((topic, text))

    def _note(self, topic: str, payload: bytes) -> None:
        text = as_text(payload, "replace") if len(payload) <= MOST_BYTES else ""
        if not any(dialect.note(topic, text) for dialect in self._dialects):
            self._link.log(f"A retained MQTT message on {quoted(topic, 200)} is ignored.")

    async def hand_out(self) -> None:
        while True:
            topic, text = await self._waiting.get()
            self._counts[topic] -= 1
            for dialect in self._dialects:
                if topic in dialect.topics:
                    await dialect.hear(topic, text)
