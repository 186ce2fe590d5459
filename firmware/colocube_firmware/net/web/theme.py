"""What every page may know of the owner's theme."""

import asyncio
import zlib
from contextlib import suppress
from typing import Any

from aiohttp import hdrs, web

from colocube_firmware.config.theme import ThemeSection
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.access import public
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.store.logo import logo_file, read_logo

_LOGO = "/theme/logo.png"
_LIGHTEST_GROUND = "#2b2e58"  # --raised, in base.css


def add_routes(app: web.Application) -> None:
    app.router.add_get("/theme", _theme)
    app.router.add_get(_LOGO, _logo)


async def in_public(theme: ThemeSection, link: Link) -> dict[str, Any]:
    """Field by field, so that theme.reveal stays out."""
    return {
        "title": theme.title,
        "story": theme.story,
        "success": theme.success,
        "failure": theme.failure,
        "accent": theme.accent_against(_LIGHTEST_GROUND),
        "logo": await asyncio.to_thread(_logo_address, link),
    }


async def logo_of(link: Link) -> bytes | None:
    """A logo that can't be read must not keep anyone from the manual."""
    with suppress(OSError):
        return await asyncio.to_thread(read_logo, link.state_dir)
    return None


def _logo_address(link: Link) -> str | None:
    """It changes with the file, which a restored backup may also replace."""
    with suppress(OSError):
        found = logo_file(link.state_dir).stat()
        return f"{_LOGO}?v={zlib.crc32(f'{found.st_ino} {found.st_mtime_ns} {found.st_size}'.encode()):x}"
    return None


@public
async def _theme(request: web.Request) -> web.Response:
    """An ending may tell where the key is, so it waits for the end of the run."""
    link = request.app[LINK]
    status = link.state()["status"]
    unearned = [name for name, end in (("success", "solved"), ("failure", "failed")) if status != end]
    return web.json_response(await in_public(link.config.theme, link) | dict.fromkeys(unearned))


@public
async def _logo(request: web.Request) -> web.Response:
    if (logo := await logo_of(request.app[LINK])) is None:
        raise Refusal(404, "This prop has no logo.")
    caching = "max-age=86400" if "v" in request.query else "no-cache"
    return web.Response(body=logo, content_type="image/png", headers={hdrs.CACHE_CONTROL: caching})
