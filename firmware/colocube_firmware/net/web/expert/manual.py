"""The players' manual: for anyone who can reach the prop, unless it holds a secret code book."""

from aiohttp import web

from colocube_engine.words import LANGUAGES
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.values import choice
from colocube_firmware.config import Config
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.access import open_page
from colocube_firmware.net.web.arguments import query_value
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.expert.editions import Editions
from colocube_firmware.puzzle.manual import PAPERS

_PATH = "/manual"


class _SecretManual(web.PlainResource):
    """Takes the requests for a secret book, so that they meet the same guard as the console."""

    def __init__(self, link: Link) -> None:
        super().__init__(_PATH)
        self._link = link

    async def resolve(self, request: web.Request) -> tuple[web.UrlMappingMatchInfo | None, set[str]]:
        config = self._link.config
        try:
            secret = LEVELS[_level(request, config)].has_book and not config.book.public
        except BadInput:
            secret = False
        return await super().resolve(request) if secret else (None, set())


def add_routes(app: web.Application) -> None:
    editions = Editions(_write)

    async def manual(request: web.Request) -> web.Response:
        config = app[LINK].config
        lang = query_value(request, "lang", choice(*LANGUAGES), config.prop.language)
        paper = query_value(request, "paper", choice(*PAPERS), "a4")
        text = await editions.of(config, lang, paper, _level(request, config))
        return web.Response(text=text, content_type="text/html")

    @open_page
    async def open_manual(request: web.Request) -> web.Response:
        return await manual(request)

    app.router.register_resource(secret := _SecretManual(app[LINK]))
    for method in ("GET", "HEAD"):
        secret.add_route(method, manual)
    # Without a name of its own, aiohttp would add this route to the resource above.
    app.router.add_get(_PATH, open_manual, name="manual")


def _level(request: web.Request, config: Config) -> Level:
    level: Level = query_value(request, "level", choice(*LEVELS), config.prop.level)
    return level


def _write(config: Config, lang: str, paper: str, level: Level) -> str:
    # Jinja2 is slow to import, and most props are never asked for their manual.
    from colocube_firmware.puzzle.manual.pages import manual_html

    return manual_html(config, lang, paper, level)
