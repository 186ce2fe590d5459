"""The expert's tutorial and worksheet. Every answer here follows from the request and the config alone."""

import json
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from aiohttp import web

from colocube_firmware.common.errors import BadInput, Mistake
from colocube_firmware.common.words import worded
from colocube_firmware.config import Config
from colocube_firmware.kits import kit_of
from colocube_firmware.model.levels import MODULES
from colocube_firmware.net.web.access import open_page, public
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.expert.editions import Editions, with_book_in_play
from colocube_firmware.net.web.expert.lessons import lessons
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.page_data import for_pages
from colocube_firmware.net.web.reader import language_of, worded_response

LONGEST_TEXT = 16

T = TypeVar("T")


def add_routes(app: web.Application) -> None:
    editions = Editions(_tables)

    @public
    async def all_charts(request: web.Request) -> web.Response:
        return web.json_response(text=await editions.of(with_book_in_play(app[LINK]), language_of(request)))

    app.router.add_get("/expert", _page)
    app.router.add_get("/expert/tables", all_charts)
    app.router.add_get("/expert/check/{module}", _check)


def _tables(config: Config, language: str) -> str:
    return json.dumps(worded(lessons(config), language) | {"language": language})


@open_page
async def _page(request: web.Request) -> web.Response:
    return page("expert/index.html")


@public
async def _check(request: web.Request) -> web.Response:
    module = request.match_info["module"]
    if module not in MODULES or (answer := kit_of(module).pages.check(partial(_typed, request))) is None:
        raise web.HTTPNotFound
    return worded_response(request, for_pages(answer))


def _typed(request: web.Request, name: str, parse: Callable[[str], T]) -> T:
    """Phones add spaces, and Japanese keyboards type full-width letters."""
    text = request.query.get(name, "")
    if len(text) > LONGEST_TEXT:
        raise BadInput(Mistake(f"at most {LONGEST_TEXT} characters.", name))
    try:
        return parse("".join(unicodedata.normalize("NFKC", text).split()))
    except ValueError as error:
        raise BadInput(Mistake(f"{error}.", name)) from None
