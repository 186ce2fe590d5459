"""Past runs and the scoreboard."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from aiohttp import hdrs, web

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.values import whole
from colocube_firmware.common.words import Text
from colocube_firmware.net.web.arguments import arguments, query_value
from colocube_firmware.net.web.context import LINK, SCOREBOARD_CHANGED
from colocube_firmware.net.web.refusals import Refusal

MOST_RUNS = 500
MOST_WAITING = 64
MOST_EXPORTS = 4
STALLED_SECONDS = 15.0

T = TypeVar("T")
_NUMBER = whole(0, 10**18 - 1)


class _Reader:
    """One thread, so that the game's never has more than that to share the interpreter with."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "history")
        self.waiting = 0
        self.exports = asyncio.Semaphore(MOST_EXPORTS)


_READER = web.AppKey("reader", _Reader)


def add_routes(app: web.Application) -> None:
    async def stop(app: web.Application) -> None:
        app[_READER].thread.shutdown(wait=False, cancel_futures=True)

    app[_READER], app[SCOREBOARD_CHANGED] = _Reader(), []
    app.on_cleanup.append(stop)
    run = "/api/runs/{number:[0-9]{1,18}}"
    app.router.add_get("/api/runs", _runs)
    app.router.add_get("/api/runs/summary", _summary)
    app.router.add_get("/api/runs.csv", _csv, allow_head=False)
    app.router.add_get("/api/scoreboard", _scoreboard)
    app.router.add_get(f"{run}/replay", _replay)
    app.router.add_post(f"{run}/team", _team)
    app.router.add_post(f"{run}/{{change:remove|restore}}", _remove_or_restore)


async def off_loop(app: web.Application, call: Callable[[], T]) -> T:
    """Make a blocking call to the history."""
    reader = app[_READER]
    if reader.waiting >= MOST_WAITING:
        raise Refusal(
            503,
            Text("{most_waiting} requests are waiting for the history already.", most_waiting=MOST_WAITING),
            retry_after=1,
        )
    reader.waiting += 1
    try:
        return await asyncio.get_running_loop().run_in_executor(reader.thread, call)
    finally:
        reader.waiting -= 1


async def _runs(request: web.Request) -> web.Response:
    limit = query_value(request, "limit", whole(1, MOST_RUNS), 50)
    before = query_value(request, "before", _NUMBER)
    history = request.app[LINK].history
    # A run at a time: 500 in one call would keep the interpreter from the game's thread for 4 ms.
    runs = await off_loop(request.app, lambda: [json.dumps(run) for run in history.runs(limit, before)])
    return web.json_response(text=f"[{', '.join(runs)}]")


async def _summary(request: web.Request) -> web.Response:
    return web.json_response(await off_loop(request.app, request.app[LINK].history.summary))


async def _csv(request: web.Request) -> web.StreamResponse:
    from colocube_firmware.store.report import csv_chunks

    app, exports = request.app, request.app[_READER].exports
    if exports.locked():
        raise Refusal(
            503,
            Text("{most_exports} exports are under way already.", most_exports=MOST_EXPORTS),
            retry_after=5,
        )
    async with exports:
        chunks = csv_chunks(app[LINK].history)
        response = web.StreamResponse(headers=_download(request, "runs.csv", "text/csv"))
        while chunk := await off_loop(app, lambda: next(chunks, "")):
            await response.prepare(request)
            async with asyncio.timeout(STALLED_SECONDS):
                await response.write(chunk.encode())
        return response


async def _replay(request: web.Request) -> web.Response:
    from colocube_firmware.puzzle.scripts.writing import script_for

    number, history = int(request.match_info["number"]), request.app[LINK].history
    script = await off_loop(request.app, lambda: script_for(*history.run(number)))
    return web.Response(body=script.encode(), headers=_download(request, f"run-{number}.txt", "text/plain"))


async def _scoreboard(request: web.Request) -> web.Response:
    link, asked = request.app[LINK], query_value(request, "day", _NUMBER)
    day = link.snapshot.day if asked is None else asked
    levels = await off_loop(request.app, lambda: link.history.scoreboard(day))
    solved = await off_loop(request.app, lambda: link.history.other_solves(day))
    return web.json_response({"day": day, "levels": levels, "solved": solved})


async def _team(request: web.Request) -> web.Response:
    name = (await arguments(request)).get("name")
    if not isinstance(name, str):
        raise BadInput('Send the team\'s name as {"name": "..."}; an empty one takes the old name away.')
    return await _change(request, lambda number: request.app[LINK].history.name_team(number, name))


async def _remove_or_restore(request: web.Request) -> web.Response:
    removed = request.match_info["change"] == "remove"
    return await _change(request, lambda number: request.app[LINK].history.set_removed(number, removed))


async def _change(request: web.Request, change: Callable[[int], None]) -> web.Response:
    app, number = request.app, int(request.match_info["number"])
    await off_loop(app, lambda: change(number))
    for changed in app[SCOREBOARD_CHANGED]:
        changed()
    (run,) = await off_loop(app, lambda: app[LINK].history.runs(1, before=number + 1))
    return web.json_response(run)


def _download(request: web.Request, name: str, content_type: str) -> dict[str, str]:
    return {
        hdrs.CONTENT_TYPE: f"{content_type}; charset=utf-8",
        hdrs.CONTENT_DISPOSITION: f'attachment; filename="{request.app[LINK].config.prop.id}-{name}"',
    }
