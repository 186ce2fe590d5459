"""The irc library's connection, taught an encoding and to shrug off what it cannot parse."""

import logging
from collections.abc import Iterator
from functools import partial

from irc.client import ServerConnection
from jaraco.stream.buffer import LineBuffer

from colocube_firmware.common.errors import quoted
from colocube_firmware.net.irc import wire

MAX_SERVER_LINE = 16384

log = logging.getLogger(__name__)


class _Lines(LineBuffer):  # type: ignore[misc]
    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding

    def lines(self) -> Iterator[str]:
        lines = super().lines()
        self.buffer: bytes = self.buffer[:MAX_SERVER_LINE]
        return (wire.decode(line, self._encoding) for line in lines)


class Connection(ServerConnection):  # type: ignore[misc]
    def speak(self, encoding: str) -> None:
        self.transmit_encoding = encoding
        self.buffer_class = partial(_Lines, encoding)

    def encode(self, msg: str) -> bytes:
        return wire.encode(msg, self.transmit_encoding)

    def pass_(self, password: str) -> None:
        # Without the colon, a password would end at its first space.
        super().pass_(f":{password}")

    def send_raw(self, string: str) -> None:
        # A failed write disconnects, which is reported once; the writes that follow it need not raise.
        if self.socket is not None:
            super().send_raw(string)

    def _process_line(self, line: str) -> None:
        # The library assumes that every line has all its parts: a bare QUIT is enough to raise.
        try:
            if self.connected:
                super()._process_line(line)
        except (AttributeError, IndexError, ValueError):
            log.warning("Ignored a malformed line from the server: %s", quoted(line))
