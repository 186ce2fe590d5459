"""What can be printed. The manual and its cards are for anyone, unless they hold a secret code book."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler

from colocube_engine.modules import uses_book
from colocube_firmware.common.addresses import HOTSPOT_ADDRESS
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.values import choice
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.config import Config
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.access import open_page
from colocube_firmware.net.web.addresses import address_for_phones
from colocube_firmware.net.web.arguments import query_value
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.expert.editions import Editions, with_book_in_play
from colocube_firmware.net.web.helper import Helper
from colocube_firmware.net.web.reader import of_the_browser
from colocube_firmware.net.web.theme import logo_of
from colocube_firmware.puzzle.manual import PAPERS


class _SecretManual(web.PlainResource):
    """Takes the requests for a secret book, so that they meet the same guard as the console."""

    def __init__(self, path: str, link: Link) -> None:
        super().__init__(path)
        self._link = link

    async def resolve(self, request: web.Request) -> tuple[web.UrlMappingMatchInfo | None, set[str]]:
        config = self._link.config
        try:
            secret = uses_book(config.rules(_level(request, config))) and not config.book.public
        except BadInput:
            secret = False
        return await super().resolve(request) if secret else (None, set())


def add_routes(app: web.Application) -> None:
    editions = Editions(_write)

    def handler(document: str) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            config = with_book_in_play(app[LINK])
            edition = document, *_lang_and_paper(request), _level(request, config)
            text = await editions.of(config, *edition, logo=await logo_of(app[LINK]))
            return web.Response(text=text, content_type="text/html")

        return handle

    for document, path in {"manual": "/manual", "cards": "/manual/cards"}.items():
        app.router.register_resource(secret := _SecretManual(path, app[LINK]))
        for method in ("GET", "HEAD"):
            secret.add_route(method, handler(document))
        # Without a name of its own, aiohttp would add this route to the resource above.
        app.router.add_get(path, open_page(handler(document)), name=document)
    app.router.add_get("/manual/sheet", handler("sheet"))
    app.router.add_get("/manual/sign", _sign)


async def _sign(request: web.Request) -> web.Response:
    """Its code holds the address that this browser used, or the hotspot's, so it is not kept."""
    link, base = request.app[LINK], await address_for_phones(request)
    config, (lang, paper), logo = link.config, _lang_and_paper(request), await logo_of(link)

    def write() -> str:
        from colocube_firmware.puzzle.manual.codes import Wifi, has_open_page, players_url
        from colocube_firmware.puzzle.manual.pages import sign_html

        if not (config.web.enabled and has_open_page(config)):
            return sign_html(config, lang, paper, None, None, logo)
        if hotspot := Helper(link.state_dir).hotspot_in_use():
            wifi = Wifi(hotspot["ssid"], hotspot["password"])
            return sign_html(
                config, lang, paper, players_url(config, str(base.with_host(HOTSPOT_ADDRESS))), wifi, logo
            )
        return sign_html(config, lang, paper, players_url(config, str(base)), None, logo)

    return web.Response(text=await asyncio.to_thread(write), content_type="text/html")


def _lang_and_paper(request: web.Request) -> tuple[str, str]:
    """The manual is an open page, so it starts in its reader's language. The rest is for the room."""
    browsers = of_the_browser(request) if request.path == "/manual" else None
    lang = query_value(
        request, "lang", choice(*LANGUAGES), browsers or request.app[LINK].config.prop.language
    )
    return lang, query_value(request, "paper", choice(*PAPERS), "a4")


def _level(request: web.Request, config: Config) -> Level:
    level: Level = query_value(request, "level", choice(*LEVELS), config.prop.level)
    return level


def _write(config: Config, document: str, lang: str, paper: str, level: Level, logo: bytes | None) -> str:
    # Jinja2 is slow to import, and most props are never asked for their manual.
    from colocube_firmware.puzzle.manual import pages

    html = {"manual": pages.manual_html, "cards": pages.cards_html, "sheet": pages.sheet_html}[document]
    return html(config, lang, paper, level, logo=logo)
