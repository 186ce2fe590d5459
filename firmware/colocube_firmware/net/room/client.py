"""aiomqtt's client, with what it lacks for a line that breaks. Only this file reaches into its insides."""

import socket
from contextlib import suppress
from typing import Any

import aiomqtt


class Client(aiomqtt.Client):
    def cut(self) -> None:
        """End the connection without a goodbye. aiomqtt leaves it open when a broker is slow to answer."""
        line = self._client.socket()
        if isinstance(line, socket.socket):
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

    def disown(self) -> None:
        """Its thread may go on connecting after the event loop has closed, and must not call into that."""
        paho = self._client
        paho.on_socket_open = paho.on_socket_close = paho.on_socket_register_write = None

    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        # aiomqtt notes the descriptor now and watches it later, when it may be closed, or someone else's.
        def watch() -> None:
            if sock.fileno() >= 0:
                self._loop.add_writer(sock.fileno(), client.loop_write)

        self._loop.call_soon_threadsafe(watch)
