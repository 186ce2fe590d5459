"""The game master's console: its page, its live feed and its timeline."""

import asyncio
from functools import partial

from aiohttp import web

from colocube_firmware.common.errors import Failure
from colocube_firmware.common.values import choice, whole
from colocube_firmware.common.words import (
    LANGUAGES,
    Text,
    say,
)
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.kit import Kit
from colocube_firmware.model.commands import Say
from colocube_firmware.model.levels import MODULES
from colocube_firmware.net.web.api.runs import off_loop
from colocube_firmware.net.web.arguments import query_value
from colocube_firmware.net.web.console import odds
from colocube_firmware.net.web.console.message import Console
from colocube_firmware.net.web.context import LINK, SCOREBOARD_CHANGED
from colocube_firmware.net.web.feed import Feed
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.page_data import for_pages
from colocube_firmware.net.web.reader import language_of, worded_response
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.puzzle.coach.timeline import timeline
from colocube_firmware.store.own_book import UNPRINTED

_LANGUAGE = choice(*LANGUAGES)
_SINCE = whole(0, 10**9)


def add_routes(app: web.Application) -> None:
    console = Console(app)
    feed = Feed(app, console.message)
    app[SCOREBOARD_CHANGED] += [console.count_edit, feed.refresh]
    app[LINK].watch_peers(feed.refresh)
    odds.add_routes(app)
    app.router.add_get("/console", _page)
    app.router.add_get("/api/console", feed.handle)
    app.router.add_get("/api/console/modules", _modules)
    app.router.add_get("/api/console/timeline", _live_timeline)
    app.router.add_post("/api/console/hints/{step:[1-3]}/show", partial(_show_hint, console))
    app.router.add_post("/api/book/printed", _book_printed)
    app.router.add_get("/api/runs/{number:[0-9]{1,18}}/timeline", _past_timeline)


async def _page(request: web.Request) -> web.Response:
    return page("console/index.html")


async def _modules(request: web.Request) -> web.Response:
    return worded_response(request, for_pages({name: _names_in(kit_of(name)) for name in MODULES}))


def _names_in(kit: Kit) -> dict[str, object]:
    return {"title": kit.title, "causes": {key: cause.name for key, cause in kit.pages.causes.items()}}


async def _show_hint(console: Console, request: web.Request) -> web.Response:
    """Only one that was given, and so counted, can be shown."""
    link, step = request.app[LINK], int(request.match_info["step"])
    snapshot = link.snapshot
    if step > len(hints := console.hints(snapshot)):
        raise Refusal(409, Text("The game has moved on since that hint."), reason="not_now")
    await link.command(Say(say(hints[step - 1], language_of(request)), snapshot.secret, hint=True))
    return web.json_response({})


async def _live_timeline(request: web.Request) -> web.Response:
    language, since = _language(request), query_value(request, "since", _SINCE, 0)
    if (record := request.app[LINK].snapshot.record) is None:
        raise Refusal(409, Text("Not now: no run has started."))
    return web.json_response(timeline(record, language, since))


async def _past_timeline(request: web.Request) -> web.Response:
    number, language = int(request.match_info["number"]), _language(request)
    history = request.app[LINK].history
    return web.json_response(await off_loop(request.app, lambda: timeline(history.run(number)[1], language)))


async def _book_printed(request: web.Request) -> web.Response:
    link = request.app[LINK]
    try:
        await asyncio.to_thread((link.state_dir / UNPRINTED).unlink, missing_ok=True)
    except OSError as error:
        raise Failure(
            Text("{state_dir} can't be written: {cause}.", state_dir=link.state_dir, cause=error.strerror)
        ) from None
    link.report("book", None)
    return web.json_response({})


def _language(request: web.Request) -> str:
    language: str = query_value(request, "lang", _LANGUAGE, request.app[LINK].config.prop.language)
    return language
