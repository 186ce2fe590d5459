"""Where a webhook's receiver is, and whether it is there, found out without its program noticing."""

import asyncio
import socket
import ssl
import struct
import sys
from contextlib import suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from colocube_firmware.common.tls import trusting
from colocube_firmware.net.room.trouble import out_of_reach

_RESET_ON_CLOSE = struct.pack("ii", 1, 0)
_system_trust = cache(trusting)


class Address(NamedTuple):
    host: str
    port: int
    tls: bool

    @classmethod
    def of(cls, url: str) -> "Address":
        parts = urlsplit(url)
        tls = parts.scheme == "https"
        return cls(parts.hostname or "", parts.port or (443 if tls else 80), tls)

    async def connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        trust = await asyncio.to_thread(_system_trust) if self.tls else None
        return await asyncio.open_connection(self.host, self.port, ssl=trust)

    async def knock(self, seconds: float) -> str | None:
        """Begin a handshake and leave it unfinished. Returns what is wrong, if anything.

        A small device may wait for ever on an empty connection, and act on any request, so it gets neither.
        """
        try:
            async with asyncio.timeout(seconds):
                await asyncio.to_thread(self._greet_tls if self.tls else self._greet_tcp, seconds)
        except (OSError, ValueError) as error:
            return out_of_reach(error)
        return None

    def _greet_tcp(self, seconds: float) -> None:
        """Linux holds the handshake's last packet back for 0.2 s if asked, and a reset goes in its place.

        HAProxy's health checks do the same. Other systems can't, so there only the name is looked up.
        """
        places = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        if sys.platform != "linux":
            return
        for left, (family, kind, _, _, place) in enumerate(places, 1 - len(places)):
            try:
                with socket.socket(family, kind) as line:
                    line.settimeout(seconds / len(places))
                    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 0)
                    line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
                    line.connect(place)
                return
            except OSError:
                if not left:
                    raise

    def _greet_tls(self, seconds: float) -> None:
        """The certificate has been checked by the time that our second message is ready. It isn't sent."""
        heard, to_say = ssl.MemoryBIO(), ssl.MemoryBIO()
        tls = _system_trust().wrap_bio(heard, to_say, server_hostname=self.host)
        with suppress(ssl.SSLWantReadError):
            tls.do_handshake()
        with socket.create_connection((self.host, self.port), seconds) as line:
            line.sendall(to_say.read())
            while not to_say.pending:
                if not heard.write(line.recv(16384)):
                    raise ConnectionResetError
                with suppress(ssl.SSLWantReadError):
                    tls.do_handshake()
