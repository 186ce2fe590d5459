"""Puts the routes together and listens."""

import asyncio
import errno
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from aiohttp import hdrs, web

from colocube_firmware.common.errors import Failure
from colocube_firmware.net.link import Link
from colocube_firmware.net.web import access
from colocube_firmware.net.web.addresses import address_to_open, console_qr, network_address
from colocube_firmware.net.web.api import commands, runs
from colocube_firmware.net.web.arguments import LARGEST_BODY
from colocube_firmware.net.web.connections import Connection, Crowd, at_work
from colocube_firmware.net.web.console import routes as console
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.expert import manual, worksheet
from colocube_firmware.net.web.files import STATIC_ROUTE, page, static_file
from colocube_firmware.net.web.listening import listen_on
from colocube_firmware.net.web.refusals import Refusal, explain
from colocube_firmware.net.web.spectator import routes as spectator

if TYPE_CHECKING:
    from colocube_hardware.virtual import VirtualBoard

RETRY_SECONDS = 3.0

_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@asynccontextmanager
async def serve(link: Link, board: "VirtualBoard | None" = None) -> AsyncIterator[str]:
    """Yields the address to open. With a board, that is the simulator's."""
    config = link.config.web
    runner = web.AppRunner(_application(link, board), shutdown_timeout=0.5)
    await runner.setup()
    crowd = Crowd()
    listeners: list[asyncio.Server] = []
    retrying: asyncio.Task[None] | None = None

    async def listen() -> str:
        server = runner.server
        assert server
        try:
            listener = await listen_on(config.host, config.port, lambda: Connection(server, crowd))
        except (OSError, UnicodeError) as error:
            raise Failure(_cannot_listen(config.host, config.port, error, sim=bool(board))) from None
        listeners.append(listener)
        port = listener.sockets[0].getsockname()[1]
        address, other = address_to_open(config.host, port), network_address(config.host, port)
        elsewhere = f" and, from the network, {other}" if other else ""
        link.log(f"The {'simulator' if board else 'console'} is at {address}{elsewhere}")
        return address

    try:
        try:
            address = await listen()
        except Failure as failure:
            if board:
                raise
            link.report("web", str(failure))
            retrying = asyncio.create_task(_retry(link, listen))
            address = f"http://{config.host}:{config.port}/"
        yield address
    finally:
        if retrying:
            retrying.cancel()
        for listener in listeners:
            listener.close()
        await runner.cleanup()


async def _retry(link: Link, listen: Callable[[], Awaitable[str]]) -> None:
    """At boot the Wi-Fi's address may come later than we do."""
    while True:
        await asyncio.sleep(RETRY_SECONDS)
        try:
            await listen()
        except Failure:
            continue
        return link.report("web", None)


def _cannot_listen(host: str, port: int, error: Exception, sim: bool) -> str:
    another = f"choose another port with {'--port' if sim else 'web.port'}"
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return f"Port {port} is in use. Stop the program that has it, or {another}."
        case errno.EACCES:
            return f"Port {port} is only for root: {another}."
        case number:
            cause = os.strerror(number) if number and number > 0 else str(error)
            return f'Can\'t listen on "{host}" ({cause}). web.host must be an address of this machine.'


def _application(link: Link, board: "VirtualBoard | None") -> web.Application:
    app = web.Application(middlewares=[at_work, explain, access.guard], client_max_size=LARGEST_BODY)
    app[LINK] = link
    app.on_response_prepare.append(_add_headers)
    app.router.add_get(STATIC_ROUTE, _static)
    app.router.add_get("/favicon.ico", _icon)
    app.router.add_get("/api/qr.svg", console_qr)
    for part in (access, commands, runs, console, manual):
        part.add_routes(app)
    for name, part in (("expert", worksheet), ("spectator", spectator)):
        if getattr(link.config.web, name):
            part.add_routes(app)
        else:
            app.router.add_get(f"/{{page:{name}}}{{rest:(?:/.*)?}}", _turned_off)
    app.router.add_get("/console/", _to_console)
    if board:
        from colocube_firmware.net.web.simulator.routes import Simulator

        Simulator(app, board)
    else:
        app.router.add_get("/", _to_console)
    return app


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    framing = "" if access.is_marked(request, "open_page") else "; frame-ancestors 'self'"
    response.headers.setdefault("Content-Security-Policy", _POLICY + framing)
    response.headers[hdrs.SERVER] = "Colocube"
    if access.is_marked(request, "cross_origin"):
        response.headers[hdrs.ACCESS_CONTROL_ALLOW_ORIGIN] = "*"


@access.cross_origin
async def _static(request: web.Request) -> web.StreamResponse:
    """A script is asked for with its page's origin, before that page can introduce itself."""
    return static_file(request.match_info["name"])


@access.public
async def _icon(request: web.Request) -> web.Response:
    return page("common/icon.svg")


@access.public
async def _to_console(request: web.Request) -> web.Response:
    raise web.HTTPFound(request.rel_url.with_path("/console", keep_query=True))


@access.open_page
async def _turned_off(request: web.Request) -> web.Response:
    raise Refusal(404, f"This page is off. Set web.{request.match_info['page']} = true in the config.")
