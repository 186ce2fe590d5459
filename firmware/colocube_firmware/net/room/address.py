"""Where a webhook's receiver is, and whether it is there, found out without calling it."""

import asyncio
import ssl
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from colocube_firmware.net.room.trouble import out_of_reach


class Address(NamedTuple):
    host: str
    port: int
    tls: bool

    @classmethod
    def of(cls, url: str) -> "Address":
        parts = urlsplit(url)
        tls = parts.scheme == "https"
        return cls(parts.hostname or "", parts.port or (443 if tls else 80), tls)

    async def knock(self, seconds: float) -> str | None:
        """Connect and hang up. Returns what is wrong, if anything."""
        try:
            async with asyncio.timeout(seconds):
                trust = await asyncio.to_thread(_trust) if self.tls else None
                _, writer = await asyncio.open_connection(self.host, self.port, ssl=trust)
        except (OSError, ValueError) as error:
            return out_of_reach(error)
        writer.transport.abort()
        return None


@cache
def _trust() -> ssl.SSLContext:
    return ssl.create_default_context()
