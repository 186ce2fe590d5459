"""Limits on connections, so that idle and slow ones can't crowd out the game master."""

import asyncio
from collections import Counter
from collections.abc import Callable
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

    def __init__(self, server: web.Server, crowd: "Crowd") -> None:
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
        self.crowd = crowd
        self.is_socket = False
        self.admitted: Callable[[], bool] | None = None
        """None for a visitor. For the game master, whether the token or sign-in still holds."""
        self._idle: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._socket = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or [None])[0]
        self.crowd.join(self)
        self.rest()

    def connection_lost(self, exc: BaseException | None) -> None:
        self.work()
        self.crowd.members.pop(self, None)
        super().connection_lost(exc)

    def admit(self, still_holds: Callable[[], bool]) -> None:
        self.admitted = still_holds

    def work(self) -> None:
        if self._idle:
            self._idle.cancel()
            self._idle = None

    def rest(self) -> None:
        if self in self.crowd.members:
            self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.drop)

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

    def drop(self) -> None:
        self.crowd.members.pop(self, None)
        self._socket.abort()


class Crowd:
    """Every open connection, oldest first. Visitors make room for each other, and for the game master."""

    def __init__(self) -> None:
        self.members: dict[Connection, None] = {}

    def join(self, newcomer: Connection) -> None:
        others = [other for other in self.members if not other.is_socket]  # the feeds limit those
        visitors = [other for other in others if not other.admitted]
        neighbours = [other for other in visitors if other.address == newcomer.address]
        self.members[newcomer] = None
        if len(neighbours) >= MOST_PER_ADDRESS:
            neighbours[0].drop()
        elif len(self.members) > MOST_CONNECTIONS:
            greediest(visitors or others or [newcomer])[0].drop()

    def drop_lapsed_sockets(self) -> None:
        """A request is checked each time, but a WebSocket only as it opens."""
        for member in list(self.members):
            if member.is_socket and member.admitted and not member.admitted():
                member.drop()


def greediest(connections: list[Connection]) -> list[Connection]:
    """Those of the addresses that have most."""
    counts = Counter(connection.address for connection in connections)
    most = max(counts.values())
    return [connection for connection in connections if counts[connection.address] == most]


def connection_of(request: web.Request) -> Connection:
    return cast(Connection, request.protocol)


@web.middleware
async def at_work(request: web.Request, handler: Handler) -> web.StreamResponse:
    connection = connection_of(request)
    connection.admitted = None  # a proxy may use one connection for several people
    connection.work()
    try:
        return await handler(request)
    finally:
        connection.rest()
