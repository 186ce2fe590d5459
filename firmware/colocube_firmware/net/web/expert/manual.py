"""The players' manual, for anyone who can reach the prop."""

import asyncio
from functools import cache

from aiohttp import web

from colocube_engine.words import LANGUAGES
from colocube_firmware.common.values import choice
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.net.web.access import open_page
from colocube_firmware.net.web.arguments import query_value
from colocube_firmware.net.web.context import LINK
from colocube_firmware.puzzle.manual import PAPERS


def add_routes(app: web.Application) -> None:
    config = app[LINK].config
    one_at_a_time = asyncio.Lock()

    @cache
    def written(lang: str, paper: str, level: Level) -> bytes:
        # Jinja2 is slow to import, and most props are never asked for their manual.
        from colocube_firmware.puzzle.manual.pages import manual_html

        return manual_html(config, lang, paper, level).encode()

    @open_page
    async def manual(request: web.Request) -> web.Response:
        lang = query_value(request, "lang", choice(*LANGUAGES), config.prop.language)
        paper = query_value(request, "paper", choice(*PAPERS), "a4")
        level: Level = query_value(request, "level", choice(*LEVELS), "full")
        async with one_at_a_time:
            body = await asyncio.to_thread(written, lang, paper, level)
        return web.Response(body=body, content_type="text/html", charset="utf-8")

    app.router.add_get("/manual", manual)
