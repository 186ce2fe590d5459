"""The state and the commands, for the console and for room software."""

import time
from math import ceil

from aiohttp import hdrs, web

from colocube_firmware.common.rate_limit import RateLimit
from colocube_firmware.common.words import Text
from colocube_firmware.model.commands import parse_command
from colocube_firmware.net.link import Reply
from colocube_firmware.net.web.access import cross_origin, require_token
from colocube_firmware.net.web.arguments import arguments
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.refusals import Refusal

MOST_COMMANDS = 100
COMMAND_SECONDS = 2
EXPIRES = "Colocube-Expires"

_COMMANDS = web.AppKey("commands", RateLimit)


def add_routes(app: web.Application) -> None:
    app[_COMMANDS] = RateLimit(MOST_COMMANDS, COMMAND_SECONDS)
    app.router.add_get("/api/state", _state)
    app.router.add_post("/api/commands/{name}", _command)
    app.router.add_get("/status", _status)
    # Link previews and uptime checks send HEAD, which must not run a command.
    app.router.add_get("/hook/{name}", _hook, allow_head=False)
    app.router.add_post("/hook/{name}", _hook)
    for path in ("/status", "/hook/{name}"):
        app.router.add_route(hdrs.METH_OPTIONS, path, _preflight)


async def _state(request: web.Request) -> web.Response:
    return web.json_response(request.app[LINK].state())


async def _command(request: web.Request) -> web.Response:
    given = await arguments(request)
    _refuse_if_stale(request)
    snapshot, stored = await _run(request, given)
    return web.json_response(snapshot.json(request.app[LINK].now()), status=200 if stored else 202)


def _refuse_if_stale(request: web.Request) -> None:
    """The console says by when, on the clock in its feed, a command must arrive to be worth carrying out."""
    try:
        expires = float(request.headers.get(EXPIRES, "inf"))
    except ValueError:
        raise Refusal(400, f"{EXPIRES} must be a number.") from None
    if time.monotonic() > expires:
        raise Refusal(408, Text("The command took too long to arrive, so it was not carried out."))


@cross_origin
async def _status(request: web.Request) -> web.Response:
    solved = request.app[LINK].snapshot.status == "solved"
    return web.Response(text="triggered" if solved else "not_triggered")


@cross_origin
async def _hook(request: web.Request) -> web.Response:
    if not request.app[LINK].config.web.token:
        raise Refusal(404, "/hook is off until web.token is set, as any website could call it.")
    require_token(request)
    given = await arguments(request)
    given.pop("_", None)  # jQuery adds it to defeat caches
    await _run(request, given)
    return web.Response(text="ok")


@cross_origin
async def _preflight(request: web.Request) -> web.Response:
    headers = {
        "Access-Control-Allow-Methods": "GET, POST",
        "Access-Control-Allow-Headers": "Authorization, *",
        "Access-Control-Allow-Private-Network": "true",
        "Access-Control-Max-Age": "600",
    }
    return web.Response(status=204, headers=headers)


async def _run(request: web.Request, given: dict[str, object]) -> Reply:
    limit, now = request.app[_COMMANDS], time.monotonic()
    if not limit.allows(now, request.remote):
        wait = ceil(limit.wait(now, request.remote))
        raise Refusal(
            429,
            Text(
                "One address may send {most_commands} commands in {command_seconds} s.",
                most_commands=MOST_COMMANDS,
                command_seconds=COMMAND_SECONDS,
            ),
            wait,
        )
    return await request.app[LINK].command(parse_command(request.match_info["name"], given))
