"""One connection to the broker. paho reads and writes on a thread of its own, and asyncio awaits it."""

import asyncio
import socket
import ssl
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import paho.mqtt.client as paho
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from colocube_firmware.config.room import MqttSection
from colocube_firmware.net.room.mqtt.dialect import Message

ANSWER_SECONDS = 5.0
# The broker publishes the will after one and a half of these without a word.
KEEPALIVE_SECONDS = 10

# Every other answer is known by its packet's id, from 1 up.
_OPEN, _CONNACK = -1, 0


class HungUp(Exception):
    """The connection has ended."""


class WrongProtocol(HungUp):
    """The broker refused this version of MQTT, or answered in something else."""


class TurnedAway(Exception):
    def __init__(self, reason: ReasonCode) -> None:
        self.reason = reason


class Client:
    def __init__(
        self, settings: MqttSection, client_id: str, will: Message | None, tls: ssl.SSLContext | None
    ) -> None:
        self.on_message: Callable[[str, bytes, bool], None] = lambda topic, payload, retained: None
        self.own_address = ""
        self._asyncio = asyncio.get_running_loop()
        self._answers: dict[int, Any] = {}
        self._failure: Exception | None = None
        self._news, self._cut = asyncio.Event(), threading.Event()
        # With a session, commands sent while the prop was off would be obeyed when it came back.
        self._paho = line = paho.Client(
            CallbackAPIVersion.VERSION2, client_id, clean_session=True, reconnect_on_failure=False
        )
        line.connect_timeout = ANSWER_SECONDS
        if settings.username:
            line.username_pw_set(settings.username, settings.password)
        if will:
            line.will_set(will.topic, will.payload, 1, will.retain)
        if tls:
            line.tls_set_context(tls)
        line.on_socket_open = self._opened
        # Without this callback, paho would write to the socket from whichever thread publishes.
        line.on_socket_register_write = lambda *_: None
        line.on_connect = lambda _, __, ___, reason, ____: self._hand(self._answered, _CONNACK, reason)
        line.on_publish = lambda _, __, packet, *___: self._hand(self._answered, packet, None)
        line.on_subscribe = lambda _, __, packet, reasons, ___: self._hand(self._answered, packet, reasons)
        line.on_message = lambda _, __, got: self._hand(self._arrived, got.topic, got.payload, got.retain)
        self._thread = threading.Thread(
            target=self._run, args=(settings.host, settings.port), name="mqtt", daemon=True
        )

    async def connect(self) -> None:
        self._thread.start()
        self.own_address = await self._wait_for(_OPEN)  # the resolver and paho limit this wait
        if (reason := await self._answer(_CONNACK)).is_failure:
            raise TurnedAway(reason)

    async def publish(self, message: Message) -> None:
        await self._answer(self._paho.publish(message.topic, message.payload, 1, message.retain).mid)

    async def subscribe(self, topics: Sequence[str]) -> list[str]:
        """Returns the topics that the broker openly refuses."""
        # At QoS 1 a broker holds messages in one short queue for all topics, which a flood on any overflows.
        # It would gain nothing either: a message is sent again only in a session that outlasts a connection.
        _, packet = self._paho.subscribe([(topic, 0) for topic in topics])
        reasons = await self._answer(packet)
        return [topic for topic, reason in zip(topics, reasons, strict=True) if reason.is_failure]

    async def lost(self) -> None:
        """Raises when the connection ends."""
        await self._wait_for(None)

    async def say_goodbye(self) -> None:
        """The broker then keeps the will to itself."""
        self._paho.disconnect()
        with suppress(HungUp, TimeoutError):
            await self._answer(None)

    def cut(self) -> None:
        """The thread closes the socket within a second, or as soon as a slow name look-up lets it."""
        self._cut.set()

    async def _answer(self, packet: int | None) -> Any:
        async with asyncio.timeout(ANSWER_SECONDS):
            return await self._wait_for(packet)

    async def _wait_for(self, packet: int | None) -> Any:
        while packet not in self._answers:
            if self._failure:
                raise self._failure
            self._news.clear()
            await self._news.wait()
        return self._answers.pop(packet)

    def _answered(self, packet: int, answer: object) -> None:
        self._answers[packet] = answer
        self._news.set()

    def _arrived(self, topic: str, payload: bytes, retained: bool) -> None:
        if not self._cut.is_set():
            self.on_message(topic, payload, retained)

    def _ended(self, failure: Exception) -> None:
        self._paho.reinitialise()  # closes its own sockets now, and not when it is collected
        self._failure = failure
        self._news.set()

    # On paho's thread

    def _run(self, host: str, port: int) -> None:
        try:
            code = self._paho.connect(host, port, KEEPALIVE_SECONDS)
            while not (code or self._cut.is_set()):
                code = self._paho.loop()
            failure: Exception = WrongProtocol() if code == paho.MQTT_ERR_PROTOCOL else HungUp()
        except Exception as error:
            failure = error
        if line := self._paho.socket():
            line.close()
        self._hand(self._ended, failure)

    def _opened(self, _: paho.Client, __: object, line: Any) -> None:
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._hand(self._answered, _OPEN, line.getsockname()[0])
        if self._cut.is_set():  # a late login would throw off the connection that has taken this one's place
            raise HungUp

    def _hand(self, call: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # the network has stopped
            self._asyncio.call_soon_threadsafe(call, *arguments)
