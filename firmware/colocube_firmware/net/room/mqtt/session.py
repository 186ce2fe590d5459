"""Keeps one connection to the broker alive, and carries its dialects' messages both ways."""

import asyncio
import random
from collections.abc import Sequence

from colocube_firmware.common.words import sentences
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.mqtt import broker
from colocube_firmware.net.room.mqtt.client import Client
from colocube_firmware.net.room.mqtt.dialect import Dialect, Message, Outbox, echo_message
from colocube_firmware.net.room.mqtt.echo import Echo
from colocube_firmware.net.room.mqtt.inbox import Inbox
from colocube_firmware.net.room.mqtt.incoming import Incoming
from colocube_firmware.net.room.trouble import Troubles

FIRST_WAIT, LONGEST_WAIT = 0.5, 8.0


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
        self._echo_message = echo_message(link.config.prop.id)
        self._online_since: float | None = None
        self._client: Client | None = None
        self._parted = False
        self._hung_up_on_overhearing = False
        self._unanswered: Message | None = None
        self._too_big: Message | None = None
        """The smallest message that the broker has hung up on."""

    async def run(self) -> None:
        clock, wait = asyncio.get_running_loop().time, FIRST_WAIT
        while True:
            try:
                async with broker.connection(self._settings, self._client_id, self._will) as client:
                    self._client = client
                    await self._converse(client)
            except Exception as error:
                failure = error
            if self._parted:
                return
            # Only a connection that lasted counts, or two props with one id would take turns at full speed.
            if self._online_since is not None and clock() - self._online_since > LONGEST_WAIT:
                wait = FIRST_WAIT
            self._online_since = None
            self._troubles.note(self, await self._explain(failure))
            await asyncio.sleep(wait * random.uniform(0.5, 1))
            wait = min(2 * wait, LONGEST_WAIT)

    async def part(self) -> None:
        """Send what waits, and then the will, which a broker keeps to itself after an orderly goodbye."""
        if self._client and self._online_since is not None:
            self._outbox.put(self._will)
            await self._outbox.sent()
            self._parted = True
            await self._client.say_goodbye()

    async def _explain(self, error: Exception) -> str:
        # After any other failure, large messages get another chance: the broker may have a new limit.
        suspect, self._unanswered, self._too_big = self._unanswered, None, None
        if (
            suspect
            and broker.dropped(error)
            and await broker.refuses_size(self._settings, self._echo_message, suspect.size)
        ):
            self._too_big = suspect
            return broker.too_big(self._settings, suspect)
        return broker.explain(self._settings, error)

    async def _converse(self, client: Client) -> None:
        def echo_changed() -> None:
            self._complain(barred, echo)
            if not echo.silent_on:  # all that was said meanwhile is lost
                for dialect in self.dialects:
                    for message in dialect.greeting():
                        self._outbox.put(message)
                    dialect.refresh()

        def ask_again() -> None:
            if self._echo_message.topic in echo.topics:
                self._outbox.put(self._echo_message, slot=echo)

        def arrive(topic: str, payload: bytes, retained: bool) -> None:
            if not retained:
                echo.hear(topic)
            inbox.put(topic, payload, retained)
            for dialect in self.dialects:
                dialect.overhear(topic, payload)

        inbox = Inbox(self._link, self.dialects, self._incoming)
        echo = Echo({topic for dialect in self.dialects for topic in dialect.echoes}, echo_changed)
        for dialect in self.dialects:
            dialect.connected(client.own_address)
        client.on_message = arrive
        async with asyncio.TaskGroup() as group:
            group.create_task(client.lost())
            group.create_task(inbox.hand_out())
            await self._overhear(client)
            # Subscribed first, so that whoever sees the prop online can command it.
            refused = await client.subscribe(sorted({*inbox.topics, *echo.topics}))
            barred = [topic for topic in refused if topic in inbox.topics]
            for dialect in self.dialects:
                for message in dialect.greeting():
                    await self._publish(client, echo, message)
            self._online_since = asyncio.get_running_loop().time()
            self._complain(barred, echo)
            # A broker that refuses openly has no need of this test.
            if not set(refused) & set(echo.topics):
                group.create_task(echo.keep_watch(ask_again))
            for dialect in self.dialects:
                dialect.refresh()
                for routine in dialect.routines():
                    group.create_task(routine)
            while True:
                async with self._outbox.first() as message:
                    await self._publish(client, echo, message)
                if dropped := self._outbox.take_dropped():
                    self._link.log(f"{dropped} MQTT messages found no room in the queue, and were dropped.")

    async def _overhear(self, client: Client) -> None:
        """Some brokers deny a topic by hanging up, so the connection after that does without."""
        topics = [topic for dialect in self.dialects for topic in dialect.overheard]
        if topics and not self._hung_up_on_overhearing:
            self._hung_up_on_overhearing = True
            await client.subscribe(topics)
        self._hung_up_on_overhearing = False

    async def _publish(self, client: Client, echo: Echo, message: Message) -> None:
        if self._too_big and message.size >= self._too_big.size:
            return
        self._unanswered = message
        with echo.saying(message):
            await client.publish(message)
        self._unanswered = None

    def _complain(self, barred: list[str], echo: Echo) -> None:
        complaints = [broker.unreadable(self._settings, barred)] if barred else []
        if echo.silent_on:
            complaints.append(broker.unheard(self._settings, echo.silent_on))
        if self._too_big:
            complaints.append(broker.too_big(self._settings, self._too_big))
        self._troubles.note(self, sentences(*complaints) or None)
