"""The owner's page for the theme: its previews and the logo. Its keys are saved like any other setting."""

import asyncio
from dataclasses import asdict, replace
from typing import Any

from aiohttp import web

from colocube_firmware.common.errors import BadInput, Failure, quoted
from colocube_firmware.common.schema import keys
from colocube_firmware.common.values import choice
from colocube_firmware.common.words import LANGUAGES, Text, message_of
from colocube_firmware.config import Config
from colocube_firmware.config.theme import ThemeSection
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.net.web.arguments import arguments, query_value
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.mirror import mirror
from colocube_firmware.net.web.owner.settings.refusals import NotSaved
from colocube_firmware.net.web.owner.uploads import received
from colocube_firmware.net.web.reader import worded_response
from colocube_firmware.net.web.theme import in_public, logo_of
from colocube_firmware.prop.settings import look_of
from colocube_firmware.render.attract import attract
from colocube_firmware.render.canvas import AMBER
from colocube_firmware.render.idle_looks import idle_look
from colocube_firmware.render.signs import idle_picture
from colocube_firmware.store.logo import LARGEST_UPLOAD, BadLogo, logo_file, save_logo
from colocube_hardware.digits import Digits

_LOOK_FRAMES, _LOOK_SECONDS = 64, 8
_KINDS = {name: spec.metadata["kind"] for name, spec in keys(ThemeSection()).items()}


async def _current(request: web.Request) -> web.Response:
    """Unlike the settings, with theme.reveal unmasked: the owner has a padlock to set to it."""
    config = request.app[LINK].config
    return worded_response(
        request,
        {
            "theme": asdict(config.theme),
            "levels": [{"name": name, "title": LEVELS[name].title} for name in LEVELS],
            "level": config.prop.level,
            "language": config.prop.language,
            "largest_logo": LARGEST_UPLOAD,
        },
    )


async def _preview(request: web.Request) -> web.Response:
    link = request.app[LINK]
    sent = await arguments(request)
    lang = query_value(request, "lang", choice(*LANGUAGES), link.config.prop.language)
    config, mistakes = _tried(link.config, {name: raw for name, raw in sent.items() if name != "lang"})
    logo = await logo_of(link)

    def write() -> str:
        from colocube_firmware.puzzle.manual.pages import manual_html  # Jinja is slow to import

        return manual_html(config, lang, "a4", config.prop.level, logo)

    manual = await asyncio.to_thread(write)
    return worded_response(
        request, {"theme": await in_public(config.theme, link), "manual": manual, "mistakes": mistakes}
    )


async def _look(request: web.Request) -> web.Response:
    config, _ = _tried(request.app[LINK].config, await arguments(request))
    frames = await asyncio.to_thread(_idle_frames, config)
    return web.json_response({"frames": frames, "seconds": _LOOK_SECONDS})


def _tried(config: Config, sent: dict[str, object]) -> tuple[Config, dict[str, str]]:
    """The config with a theme of the keys that are fine, and what is wrong with the others."""
    fine, mistakes = {}, {}
    for name, raw in sent.items():
        if name not in _KINDS:
            raise BadInput(f"A theme has no key {quoted(name)}.")
        try:
            if raw is not None:
                fine[name] = _KINDS[name].read(raw)
        except ValueError as error:
            mistakes[name] = message_of(error)
    return replace(config, theme=ThemeSection(**fine)), mistakes


def _idle_frames(config: Config) -> list[dict[str, Any]]:
    theme, times = config.theme, [frame * _LOOK_SECONDS / _LOOK_FRAMES for frame in range(_LOOK_FRAMES)]
    if theme.idle_look != "plain":
        pictures = [idle_look(theme.idle_look, time, theme.accent_rgb or AMBER)[0] for time in times]
    elif config.prop.attract:
        pictures = [attract(time, look_of(config))[0] for time in times]
    else:
        pictures = [idle_picture(look_of(config))]
    return [mirror(picture, Digits.text("    "), config) for picture in pictures]


async def _put_logo(request: web.Request) -> web.Response:
    link = request.app[LINK]

    async def receive_and_keep() -> None:
        async with received(request, LARGEST_UPLOAD, BadLogo("bytes")) as upload:
            await asyncio.to_thread(save_logo, link.state_dir, upload)

    try:
        await asyncio.shield(receive_and_keep())  # its turn lasts for as long as the decoder runs
    except BadLogo as bad:
        raise NotSaved(413 if bad.reason == "bytes" else 400, message_of(bad), reason=bad.reason) from None
    except OSError as error:
        raise Failure(
            Text("The logo can't be written: {cause}. Nothing has changed.", cause=error.strerror)
        ) from None
    return web.json_response(await in_public(link.config.theme, link))


async def _delete_logo(request: web.Request) -> web.Response:
    link = request.app[LINK]
    try:
        await asyncio.to_thread(logo_file(link.state_dir).unlink, missing_ok=True)
    except OSError as error:
        raise Failure(Text("The logo can't be removed: {cause}.", cause=error.strerror)) from None
    return web.json_response(await in_public(link.config.theme, link))


ROUTES = {
    ("GET", "/api/theme/current"): _current,
    ("POST", "/api/theme/preview"): _preview,
    ("POST", "/api/theme/look"): _look,
    ("PUT", "/api/theme/logo"): _put_logo,
    ("DELETE", "/api/theme/logo"): _delete_logo,
}
