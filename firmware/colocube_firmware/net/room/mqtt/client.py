"""aiomqtt's client, with what it lacks for a line that breaks. Only this file reaches into its insides."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import aiomqtt

_PROTOCOL_ERROR = 2  # paho's MQTT_ERR_PROTOCOL


class HungUp(aiomqtt.MqttError):
    """The broker closed the connection in place of an answer."""


class WrongProtocol(aiomqtt.MqttError):
    """The broker refused this version of MQTT, or answered in something else."""


class Client(aiomqtt.Client):
    on_message: Callable[[str, bytes, bool], None] | None = None
    """Gets each topic, payload and retain flag on arrival. In aiomqtt's one queue, a flood crowds all out."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._answer, self._read = self._connected, self._client.loop_read
        self._client.loop_read = self._read_and_notice  # type: ignore[method-assign]

    async def lost(self) -> None:
        """Raises MqttError when the connection ends."""
        await anext(self.messages)

    @property
    def own_address(self) -> str:
        line = self._client.socket()
        if not isinstance(line, socket.socket):
            raise HungUp
        return str(line.getsockname()[0])

    def cut(self) -> None:
        """End the connection without a goodbye. aiomqtt leaves it open when a broker is slow to answer."""
        line = self._client.socket()
        if isinstance(line, socket.socket):
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

    def disown(self) -> None:
        """Its thread may go on connecting after the event loop has closed, and must not call into that."""
        self._answer.cancel()
        paho = self._client
        paho.on_socket_open = paho.on_socket_close = paho.on_socket_register_write = None
        paho.on_disconnect = None  # it would trip over the cancelled answer

    def _read_and_notice(self, max_packets: int = 1) -> Any:
        # aiomqtt overlooks an end that comes before the broker's answer, and waits out its time.
        code = self._read(max_packets)
        if code and not self._answer.done():
            self._answer.set_exception(WrongProtocol() if code == _PROTOCOL_ERROR else HungUp())
        return code

    async def _misc_loop(self) -> None:
        # A disowned thread can still start this, too late for the closing event loop to cancel it.
        if not self._answer.cancelled():
            await super()._misc_loop()

    def _on_message(self, client: Any, userdata: Any, message: Any) -> None:
        if self.on_message:
            self.on_message(message.topic, message.payload, message.retain)

    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        # aiomqtt notes the descriptor now and watches it later, when it may be closed, or someone else's.
        def watch() -> None:
            if sock.fileno() >= 0:
                self._loop.add_writer(sock.fileno(), client.loop_write)

        self._loop.call_soon_threadsafe(watch)
