"""A page's live view of the prop, over a WebSocket."""

import asyncio
import json
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSCloseCode, web

from colocube_firmware.common.words import Text, worded
from colocube_firmware.model.events import Entry
from colocube_firmware.net.web.connections import Connection, connection_of, greediest
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.reader import in_the_address
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.prop.snapshot import Snapshot

MOST_CLIENTS = 64
GAP_SECONDS = 1 / 15
HEARTBEAT_SECONDS = 1.9
PING_SECONDS = 10.0
"""A client that has not answered in half as long again is dropped."""

_BUFFER_BYTES = 32 * 1024


def _encoded(message: dict[str, object], language: str) -> bytes:
    told = worded(message, language) | {"language": language}
    return json.dumps(told, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")


async def _expect_nothing(client: web.WebSocketResponse) -> None:
    await client.receive()


def _as_asked(request: web.Request, snapshot: Snapshot) -> str:
    return in_the_address(request) or snapshot.config.prop.language


@dataclass
class _Reader:
    request: web.Request
    fresh: asyncio.Event = field(default_factory=asyncio.Event)
    text: bytes = b""


class Feed:
    """Sends `message(snapshot)` as JSON, in each reader's `language`. A slow one skips to the newest."""

    def __init__(
        self,
        app: web.Application,
        message: Callable[[Snapshot], dict[str, object]],
        listen: Callable[[web.WebSocketResponse], Awaitable[None]] = _expect_nothing,
        with_tones: bool = False,
        language: Callable[[web.Request, Snapshot], str] = _as_asked,
    ) -> None:
        """A client is closed when `listen` returns: by default, as soon as it says anything."""
        self._link, self._message, self._listen = app[LINK], message, listen
        self._clients: dict[web.WebSocketResponse, _Reader] = {}
        self._seats: list[Connection] = []
        self._language = language
        self._timer: asyncio.TimerHandle | None = None
        self._sent_at = float("-inf")
        self._failing = False
        self._with_tones, self._last = with_tones, self._link.snapshot
        self._link.watch(self._hear)
        app.on_shutdown.append(self._close)

    def refresh(self) -> None:
        """Send again soon, for a change that is not in the snapshot."""
        self._send_after(GAP_SECONDS)

    async def handle(self, request: web.Request) -> web.StreamResponse:
        client = web.WebSocketResponse(
            timeout=1, heartbeat=PING_SECONDS, compress=False, max_msg_size=256, writer_limit=_BUFFER_BYTES
        )
        if not client.can_prepare(request) or (transport := request.transport) is None:
            raise Refusal(400, "This address takes a WebSocket.")
        connection = connection_of(request)
        self._seat(connection)
        # Left alone, the kernel would queue megabytes of old news for a slow reader.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
        reader = self._clients[client] = _Reader(request)
        sender = asyncio.create_task(self._write(client, reader))
        try:
            await client.prepare(request)
            self.refresh()
            await self._listen(client)
        finally:
            del self._clients[client]
            if connection in self._seats:
                self._seats.remove(connection)
            sender.cancel()
            if transport.get_write_buffer_size():  # a polite close would wait for it to read
                transport.abort()
        return client

    def _hear(self, snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        """The end of each tick's beep is no reason to wake every phone again."""
        last, self._last = self._last, snapshot
        but_for_tone = last._replace(frame=last.frame._replace(tone=snapshot.frame.tone))
        if news or self._with_tones or snapshot != but_for_tone:
            self.refresh()

    def _seat(self, connection: Connection) -> None:
        """When the feed is full, a visitor gives way: nothing tells the room's TV from a phone."""
        if len(self._seats) >= MOST_CLIENTS:
            if not (visitors := [seat for seat in self._seats if not seat.admitted]):
                raise Refusal(
                    503,
                    Text("This page is open {most_clients} times already.", most_clients=MOST_CLIENTS),
                    retry_after=5,
                )
            # Neither the oldest, which may be the TV, nor the newest, which may be the TV coming back.
            crowd = greediest(visitors)
            self._seats.remove(leaving := crowd[len(crowd) // 2])
            leaving.drop()
        connection.is_socket = True
        self._seats.append(connection)

    def _send_after(self, gap: float) -> None:
        if not self._clients:
            return
        loop, due = asyncio.get_running_loop(), self._sent_at + gap
        if self._timer and self._timer.when() <= max(due, loop.time()):
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_at(max(due, loop.time()), self._publish)

    def _publish(self) -> None:
        self._timer, self._sent_at = None, asyncio.get_running_loop().time()
        if not self._clients:
            return
        self._send_after(HEARTBEAT_SECONDS)
        snapshot = self._link.snapshot
        readers = [
            (it, self._language(it.request, snapshot)) for ws, it in self._clients.items() if ws.prepared
        ]
        try:
            message = self._message(snapshot)
            texts = {language: _encoded(message, language) for language in {code for _, code in readers}}
        except Exception as error:  # the pages notice the silence, and the next message may work
            if not self._failing:
                self._link.log(f"A page's feed failed: {error!r}")
            self._failing = True
            return
        self._failing = False
        for reader, language in readers:
            reader.text = texts[language]
            reader.fresh.set()

    async def _write(self, client: web.WebSocketResponse, reader: _Reader) -> None:
        with suppress(ConnectionError):
            while await reader.fresh.wait():
                reader.fresh.clear()
                await client.send_frame(reader.text, web.WSMsgType.TEXT)

    async def _close(self, app: web.Application) -> None:
        clients = [client for client in self._clients if client.prepared]
        with suppress(TimeoutError):
            async with asyncio.timeout(0.5):
                await asyncio.gather(*(c.close(code=WSCloseCode.GOING_AWAY, drain=False) for c in clients))
