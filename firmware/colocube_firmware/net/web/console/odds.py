"""How often luck wins under the settings in force, for the console's Prop tab."""

import asyncio
from functools import lru_cache
from typing import Any

from aiohttp import web

from colocube_firmware.config import Config
from colocube_firmware.model.levels import Level
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.reader import worded_response


def add_routes(app: web.Application) -> None:
    one_at_a_time = asyncio.Lock()

    async def odds(request: web.Request) -> web.Response:
        async with one_at_a_time:
            config, next_run = app[LINK].config, app[LINK].snapshot.next_run
            return worded_response(
                request, await asyncio.to_thread(_report, config, next_run.level_in(config))
            )

    app.router.add_get("/api/console/odds", odds)


@lru_cache(maxsize=4)
def _report(config: Config, upcoming: Level) -> list[dict[str, Any]]:
    from colocube_firmware.puzzle.odds.estimate import report

    return report(config, {config.prop.level, *config.offered, upcoming})
