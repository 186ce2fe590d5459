"""Limits on connections, so that idle and slow ones can't crowd out the game master."""

import asyncio
from collections import Counter
from typing import Any, cast

from aiohttp import web
from aiohttp.http_exceptions import LineTooLong
from aiohttp.typedefs import Handler

from colocube_firmware.net.web.refusals import Refusal

MOST_CONNECTIONS = 384
MOST_PER_ADDRESS = 96
IDLE_SECONDS = 15.0
LONGEST_LINE = 8190
MOST_HEADERS = 48


class Connection(web.RequestHandler):
    """Outside a handler it is idle, even while headers trickle in or an answer lies unread."""

    def __init__(self, server: web.Server, everyone: dict["Connection", None]) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]  # its lines would hold ?token=
            max_line_size=LONGEST_LINE,
            max_field_size=LONGEST_LINE,
            max_headers=MOST_HEADERS,
            read_bufsize=16 * 1024,
            auto_decompress=False,
            lingering_time=2,
        )
        self._everyone = everyone
        self._idle: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._socket = cast(asyncio.Transport, transport)
        self._address = (transport.get_extra_info("peername") or [None])[0]
        self._everyone[self] = None
        self.rest()
        ((greediest, count),) = Counter(other._address for other in self._everyone).most_common(1)
        if count > MOST_PER_ADDRESS or len(self._everyone) > MOST_CONNECTIONS:
            crowd = [other for other in self._everyone if other._address == greediest]
            next((other for other in crowd if other._idle), crowd[-1])._drop()

    def connection_lost(self, exc: BaseException | None) -> None:
        self.work()
        self._everyone.pop(self, None)
        super().connection_lost(exc)

    def work(self) -> None:
        if self._idle:
            self._idle.cancel()
            self._idle = None

    def rest(self) -> None:
        if self in self._everyone:
            self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._drop)

    def log_exception(self, *args: Any, **kw: Any) -> None:
        """aiohttp would quote the request, token and all. Our own failures are logged in `explain`."""

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        super().handle_error(request, status, exc, message)  # raises if an answer has begun
        if isinstance(exc, LineTooLong):
            refusal = Refusal(431, f"The address and each header have at most {LONGEST_LINE} bytes.")
        else:
            refusal = Refusal(status, f"This is not plain HTTP with at most {MOST_HEADERS} headers.")
        response = refusal.response()
        response.force_close()
        return response

    def _drop(self) -> None:
        self._everyone.pop(self, None)
        self._socket.abort()


@web.middleware
async def at_work(request: web.Request, handler: Handler) -> web.StreamResponse:
    connection = cast(Connection, request.protocol)
    connection.work()
    try:
        return await handler(request)
    finally:
        connection.rest()
