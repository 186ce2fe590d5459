"""One webhook request and its answer, on a connection of their own.

Small devices answer in what is hardly HTTP. A full client refuses such answers, and also repeats requests
and respells URLs by itself, so the prop writes the request whole and reads only the status.
"""

import asyncio
import base64
import json
import re
import string
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import quote, unquote_to_bytes, urlsplit

from colocube_firmware.common.tls import trusting
from colocube_firmware.config.room import WebhookSection
from colocube_firmware.model.templates import State, fill_body, fill_header, fill_url

MOST_READ = 64 * 1024
# Hanging up on a device that is still writing can crash its program, and some never hang up themselves.
LINGER_SECONDS = 0.2

_INTERIM = re.compile(rb"\s*(?:HTTP/\S+ +1\d\d.*?\n\r?\n)*", re.DOTALL)
_STATUS = re.compile(rb"HTTP/\S+ +(\d{3})", re.IGNORECASE)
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

    async def connect(self, seconds: float) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        trust = await asyncio.to_thread(_system_trust) if self.tls else None
        async with asyncio.timeout(seconds):
            return await asyncio.open_connection(self.host, self.port, ssl=trust)


def request(hook: WebhookSection, state: State, event: dict[str, Any]) -> bytes:
    url = fill_url(hook.url, state, event["type"]).partition("#")[0]
    parts = urlsplit(url)
    target = url.partition("//")[2].removeprefix(parts.netloc)
    # Only what can't travel as typed is escaped: letters beyond ASCII.
    target = quote(target if target.startswith("/") else f"/{target}", safe=string.punctuation)
    login, _, host = parts.netloc.rpartition("@")
    headers = {"Host": host, "User-Agent": "Colocube", "Accept": "*/*", "Connection": "close"}
    if not host.isascii():
        name, colon, port = host.partition(":")
        headers["Host"] = name.encode("idna").decode() + colon + port
    if login:
        pair = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
        headers["Authorization"] = f"Basic {base64.b64encode(pair).decode()}"
    body = b""
    if hook.method != "GET":
        text = fill_body(hook.body, state, event["type"], hook.body_type) if hook.body else json.dumps(event)
        body = text.encode()
        headers |= {"Content-Type": hook.body_type, "Content-Length": str(len(body))}
    for name, value in hook.headers or ():
        headers.pop(name.title(), None)
        headers[name] = fill_header(value, state, event["type"])
    lines = [f"{hook.method} {target} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body


async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, seconds: float) -> int | None:
    """The status, or None if the answer has none. Raises OSError or EOFError if not a byte came."""
    heard, clock = b"", asyncio.get_running_loop().time
    deadline = clock() + seconds
    try:
        with closing(writer):
            async with asyncio.timeout_at(deadline) as limit:
                while len(heard) < MOST_READ and (more := await reader.read(MOST_READ)):
                    heard += more
                    final = _final(heard)
                    if _STATUS.match(final) or not b"HTTP/".startswith(final[:5].upper()):
                        deadline = min(deadline, clock() + LINGER_SECONDS)
                        limit.reschedule(deadline)
    except OSError:
        if not heard:
            raise
    if not heard:
        raise EOFError
    status = _STATUS.match(_final(heard))
    return int(status[1]) if status else None


def _final(heard: bytes) -> bytes:
    return _INTERIM.sub(b"", heard, count=1)
