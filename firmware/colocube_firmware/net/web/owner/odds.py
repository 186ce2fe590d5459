"""The odds for settings that need not have been saved."""

import asyncio

from aiohttp import web

from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.model.levels import Level
from colocube_firmware.net.web.reader import worded_response
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.puzzle.odds.estimate import report

_estimating: set[web.Application] = set()


async def tell_odds(request: web.Request, config: Config, level: Level) -> web.Response:
    # An estimate takes seconds on a Pi, and several at once would take the game's processor.
    if request.app in _estimating:
        raise Refusal(429, Text("The prop is still working out other odds."), retry_after=1)
    _estimating.add(request.app)
    estimate = asyncio.ensure_future(asyncio.to_thread(report, config, [level]))
    estimate.add_done_callback(lambda _: _estimating.discard(request.app))
    return worded_response(request, (await asyncio.shield(estimate))[0])
