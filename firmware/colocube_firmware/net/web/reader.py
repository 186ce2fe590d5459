"""The language of whoever asks. Text is translated here, at the edge, and into that language alone."""

import re

from aiohttp import hdrs, web

from colocube_firmware.common.words import LANGUAGES, worded
from colocube_firmware.net.web.context import LINK


def in_the_address(request: web.Request) -> str | None:
    code = request.query.get("lang", "").lower()
    return code if code in LANGUAGES else None


def of_the_browser(request: web.Request) -> str | None:
    """A browser lists its user's languages, best first. Our pages name the one that they are in."""
    wanted = re.findall(r"(?:^|,) *([a-z]+)", request.headers.get(hdrs.ACCEPT_LANGUAGE, "").lower())
    return next((code for code in wanted if code in LANGUAGES), None)


def language_of(request: web.Request) -> str:
    return in_the_address(request) or of_the_browser(request) or request.app[LINK].config.prop.language


def worded_response(request: web.Request, data: object, status: int = 200) -> web.Response:
    return web.json_response(worded(data, language_of(request)), status=status)
