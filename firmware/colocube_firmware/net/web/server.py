"""Puts the routes together and listens."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from colocube_firmware.common.errors import Failure
from colocube_firmware.common.words import Text, message_of, pgettext
from colocube_firmware.net.link import Link
from colocube_firmware.net.web import access, slashes, theme, words
from colocube_firmware.net.web.addresses import console_qr
from colocube_firmware.net.web.api import commands, runs
from colocube_firmware.net.web.arguments import LARGEST_BODY
from colocube_firmware.net.web.claim import routes as claim
from colocube_firmware.net.web.connections import at_work
from colocube_firmware.net.web.console import routes as console
from colocube_firmware.net.web.context import DOCTOR, LINK, SIMULATED, TESTER, Doctor, Tester
from colocube_firmware.net.web.door import Door
from colocube_firmware.net.web.expert import manual, worksheet
from colocube_firmware.net.web.files import STATIC_ROUTE, page, pages_version, static_file
from colocube_firmware.net.web.owner import routes as owner
from colocube_firmware.net.web.refusals import Refusal, explain
from colocube_firmware.net.web.spectator import routes as spectator

if TYPE_CHECKING:
    from colocube_hardware.virtual import VirtualBoard


_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'"
)
_SWITCHES = {
    "expert": pgettext("setting", "Open the expert's page to all"),
    "spectator": pgettext("setting", "Open the spectators' page to all"),
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@asynccontextmanager
async def serve(
    link: Link, doctor: Doctor, tester: Tester, board: "VirtualBoard | None" = None, port: int | None = None
) -> AsyncIterator[str]:
    """Yields the address to open. With a board, that is the simulator's. `port` overrides web.port."""
    app = _application(link, board)
    app[DOCTOR], app[TESTER] = doctor, tester
    runner = web.AppRunner(app, shutdown_timeout=0.5)
    await runner.setup()
    door = Door(link, runner, sim=bool(board), port=port)
    keeping: asyncio.Task[None] | None = None
    try:
        try:
            await door.open()
        except Failure as failure:
            if board:
                raise
            link.report("web", message_of(failure))
        keeping = asyncio.create_task(door.keep_open())
        yield door.address
    finally:
        if keeping:
            keeping.cancel()
        door.close()
        await runner.cleanup()


def _application(link: Link, board: "VirtualBoard | None") -> web.Application:
    app = web.Application(
        middlewares=[at_work, explain, claim.until_claimed, access.guard, slashes.strip, _unless_turned_off],
        client_max_size=LARGEST_BODY,
    )
    app[LINK], app[SIMULATED] = link, bool(board)
    app.on_response_prepare.append(add_headers)
    app.router.add_get(STATIC_ROUTE, static)
    app.router.add_get("/favicon.ico", _icon)
    app.router.add_get("/version", _version)
    app.router.add_get("/api/qr.svg", console_qr)
    for part in (access, claim, commands, runs, console, manual, worksheet, spectator, theme, words, owner):
        part.add_routes(app)
    app.router.add_get("/console/", _to_console)
    if board:
        from colocube_firmware.net.web.simulator.routes import Simulator

        Simulator(app, board)
    else:
        app.router.add_get("/", _to_console)
    return app


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    framing = "" if access.is_marked(request, "open_page") else "; frame-ancestors 'self'"
    response.headers.setdefault("Content-Security-Policy", _POLICY + _own_sockets(request) + framing)
    response.headers[hdrs.SERVER] = "Colocube"
    if access.is_marked(request, "cross_origin"):
        response.headers[hdrs.ACCESS_CONTROL_ALLOW_ORIGIN] = "*"


def _own_sockets(request: web.Request) -> str:
    """Before 15.4, Safari doesn't count a page's own WebSockets as 'self'. A proxy may hide the port."""
    host = re.fullmatch(r"([A-Za-z0-9.-]+)(:\d+)?", request.host)
    return f"; connect-src 'self' ws://{host[1]}:* wss://{host[1]}:*" if host else ""


@access.cross_origin
async def _version(request: web.Request) -> web.Response:
    return web.json_response({"version": pages_version()})


@access.cross_origin
async def static(request: web.Request) -> web.StreamResponse:
    """A script is asked for with its page's origin, before that page can introduce itself."""
    return static_file(request.match_info["name"])


@access.public
async def _icon(request: web.Request) -> web.Response:
    return page("common/icon.svg")


@access.public
async def _to_console(request: web.Request) -> web.Response:
    raise web.HTTPFound(request.rel_url.with_path("/console", keep_query=True))


@web.middleware
async def _unless_turned_off(request: web.Request, handler: Handler) -> web.StreamResponse:
    name = request.path.split("/")[1]
    if name in _SWITCHES and not getattr(request.app[LINK].config.web, name):
        off = Text(
            "This page is off. The owner can turn it on under Settings, then Passwords and network, with "
            "“{setting}”.",
            setting=_SWITCHES[name],
        )
        raise Refusal(404, off, key=f"web.{name}")
    return await handler(request)
