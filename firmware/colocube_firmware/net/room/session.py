"""Keeps one connection to the broker alive, and carries its dialects' messages both ways."""

import asyncio
import math
import random
from collections.abc import Sequence

import aiomqtt

from colocube_firmware.common.errors import quoted
from colocube_firmware.net.link import Link
from colocube_firmware.net.room import broker
from colocube_firmware.net.room.dialect import Dialect, Message, Outbox
from colocube_firmware.net.room.incoming import Incoming
from colocube_firmware.net.room.trouble import Troubles

FIRST_WAIT, LONGEST_WAIT = 0.5, 8.0
# aiomqtt's own time-outs can swallow a cancellation on Python 3.11, so asyncio.timeout stands in.
_NO_TIMEOUT = math.inf


class Session:
    def __init__(
        self,
        link: Link,
        client_id: str,
        will: Message,
        dialects: Sequence[Dialect],
        outbox: Outbox,
        incoming: Incoming,
        troubles: Troubles,
    ) -> None:
        self.dialects = dialects
        self._link, self._settings = link, link.config.mqtt
        self._client_id, self._will = client_id, will
        self._outbox, self._incoming, self._troubles = outbox, incoming, troubles
        self._online_since: float | None = None
        self._parted = False

    async def run(self) -> None:
        clock, wait = asyncio.get_running_loop().time, FIRST_WAIT
        while True:
            try:
                async with broker.connection(
                    self._settings, self._client_id, self._will, lambda: self._parted
                ) as client:
                    await self._converse(client)
            except Exception as error:
                self._troubles.note(self, broker.explain(self._settings, error))
            if self._parted:
                return
            # Only a connection that lasted counts, or two props with one id would take turns at full speed.
            if self._online_since is not None and clock() - self._online_since > LONGEST_WAIT:
                wait = FIRST_WAIT
            self._online_since = None
            await asyncio.sleep(wait * random.uniform(0.5, 1))
            wait = min(2 * wait, LONGEST_WAIT)

    async def part(self) -> None:
        """Send what waits, and then the will, which a broker keeps to itself after an orderly goodbye."""
        if self._online_since is not None:
            self._outbox.put(self._will)
            await self._outbox.sent()
            self._parted = True

    async def _converse(self, client: aiomqtt.Client) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._listen(client))
            # Subscribed first, so that whoever sees the prop online can command it.
            complaint = await self._subscribe(client)
            for dialect in self.dialects:
                for message in dialect.greeting():
                    await _publish(client, message)
            self._online_since = asyncio.get_running_loop().time()
            self._troubles.note(self, complaint)
            for dialect in self.dialects:
                dialect.refresh()
                for routine in dialect.routines():
                    group.create_task(routine)
            while True:
                async with self._outbox.first() as message:
                    await _publish(client, message)
                if dropped := self._outbox.take_dropped():
                    self._link.log(f"{dropped} MQTT messages found no room in the queue, and were dropped.")

    async def _subscribe(self, client: aiomqtt.Client) -> str | None:
        topics = sorted({topic for dialect in self.dialects for topic in dialect.topics})
        async with asyncio.timeout(broker.ANSWER_SECONDS):
            codes = await client.subscribe([(topic, 1) for topic in topics], timeout=_NO_TIMEOUT)
        barred = [topic for topic, code in zip(topics, codes, strict=True) if code not in (0, 1)]
        if not barred:
            return None
        name = broker.broker_name(self._settings)
        return f"The {name} won't let the prop read {', '.join(barred)}. Check its access list."

    async def _listen(self, client: aiomqtt.Client) -> None:
        async for message in client.messages:
            topic = message.topic.value
            listeners = [dialect for dialect in self.dialects if topic in dialect.topics]
            if message.retain:
                self._link.log(f"A retained MQTT message on {quoted(topic, 200)} is ignored.")
            elif listeners and (text := self._incoming.admit(topic, message.payload)) is not None:
                for dialect in listeners:
                    await dialect.hear(topic, text)


async def _publish(client: aiomqtt.Client, message: Message) -> None:
    async with asyncio.timeout(broker.ANSWER_SECONDS):
        await client.publish(message.topic, message.payload, 1, message.retain, timeout=_NO_TIMEOUT)
