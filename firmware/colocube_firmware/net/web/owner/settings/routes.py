"""The settings' routes."""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from aiohttp import hdrs, web

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.rate_limit import RateLimit
from colocube_firmware.common.values import FLAG
from colocube_firmware.common.words import Text
from colocube_firmware.config import Config, last_good, parse_config
from colocube_firmware.config.editing import edited
from colocube_firmware.config.file import disk_trouble, read_bytes, revision_of
from colocube_firmware.config.load import MAX_CONFIG_BYTES
from colocube_firmware.config.masking import masked
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.net.link import Link
from colocube_firmware.net.web import access
from colocube_firmware.net.web.arguments import BODY_SECONDS, query_value
from colocube_firmware.net.web.context import LINK, TESTER
from colocube_firmware.net.web.owner.odds import tell_odds
from colocube_firmware.net.web.owner.settings.page import page_data
from colocube_firmware.net.web.owner.settings.refusals import mistaken
from colocube_firmware.net.web.owner.settings.saving import (
    change_settings,
    config_file,
    rewrite,
    salvaged,
    undo,
    whole_text,
)
from colocube_firmware.net.web.reader import worded_response
from colocube_firmware.net.web.refusals import Refusal

LARGEST_CHANGE = 2 * MAX_CONFIG_BYTES
_TESTS = RateLimit(8, 2, one_by_one=True)


async def _get(request: web.Request) -> web.Response:
    return await asyncio.to_thread(_in_force, request.app[LINK])


def _in_force(link: Link) -> web.Response:
    config = link.config
    response = web.json_response(masked(config))
    if link.config_file:
        with suppress(OSError):
            # The tag vouches that this is what the file says, which after an edit by hand it is not.
            if salvaged(data := read_bytes(link.config_file)) == (config, ()):
                response.etag = revision_of(data)
        if disk_trouble(link.config_file) == "forgets":
            response.headers["Colocube-Warning"] = "The disk is read-only: changes are lost at the next boot."
    return response


async def _form(request: web.Request) -> web.Response:
    return worded_response(request, await asyncio.to_thread(page_data, request.app[LINK]))


async def _patch(request: web.Request) -> web.StreamResponse:
    await change_settings(request.app[LINK], await _json(request), **_terms(request))
    return await stay_signed_in(request, await _get(request))


async def _undo(request: web.Request) -> web.StreamResponse:
    await undo(request.app[LINK], **_terms(request))
    return await stay_signed_in(request, await _get(request))


async def _go_back(request: web.Request) -> web.StreamResponse:
    link = request.app[LINK]

    def good(broken: bytes) -> bytes:
        if not (copy := link.state_dir / last_good.FILE_NAME).exists():
            raise Refusal(409, Text("No config that worked has been kept."))
        return read_bytes(copy)

    await rewrite(link, good, **_terms(request))
    return await stay_signed_in(request, await _get(request))


async def _test(request: web.Request) -> web.Response:
    """Tries settings that need not have been saved."""
    link, sent = request.app[LINK], await _json(request)
    key, entry, changes = sent.get("key"), sent.get("entry", 0), sent.get("changes", {})
    if not isinstance(key, str) or type(entry) is not int or not isinstance(changes, dict):
        raise BadInput('Send what to test, such as {"key": "webhooks", "entry": 0, "changes": {}}.')
    if not (tester := request.app.get(TESTER)):
        raise Refusal(409, Text("Nothing can be tested until the prop is running."))
    if not _TESTS.allows(time.monotonic(), link):
        raise Refusal(429, Text("That is too many tests. Wait a moment."), retry_after=2)
    config = await _unsaved(link, changes)
    return worded_response(request, await tester(config, link.state(), key, entry))


async def _odds(request: web.Request) -> web.Response:
    sent = await _json(request)
    level, changes = sent.get("level"), sent.get("changes", {})
    if not isinstance(level, str) or level not in LEVELS or not isinstance(changes, dict):
        raise BadInput('Send a level, such as {"level": "bomb", "changes": {"bomb": {"time": "30:00"}}}.')
    return await tell_odds(request, await _unsaved(request.app[LINK], changes), level)


async def _unsaved(link: Link, changes: dict[str, Any]) -> Config:
    def config() -> Config:
        return parse_config(edited(whole_text(read_bytes(config_file(link))), changes))

    try:
        return await asyncio.to_thread(config)
    except BadInput as bad:
        raise mistaken(bad.mistakes) from None


async def stay_signed_in(request: web.Request, response: web.StreamResponse) -> web.StreamResponse:
    """After a change: a cookie ends with the owner's token, and has the prop's id in its name."""
    token = request.app[LINK].config.web.owner_token
    if token and hdrs.AUTHORIZATION not in request.headers:
        await access.sign_in(request, response, token)
    return response


def _terms(request: web.Request) -> dict[str, Any]:
    revision = request.headers.get(hdrs.IF_MATCH, "*").removeprefix("W/").strip('"')
    return {
        "confirmed": query_value(request, "confirm", FLAG, False),
        "revision": None if revision == "*" else revision,
    }


async def _json(request: web.Request) -> dict[str, Any]:
    too_large = Refusal(413, Text("A change has at most {size} KiB.", size=LARGEST_CHANGE >> 10))
    if (request.content_length or 0) > LARGEST_CHANGE:
        raise too_large
    try:
        async with asyncio.timeout(BODY_SECONDS):
            sent = json.loads(await request.clone(client_max_size=LARGEST_CHANGE).read())
        json.dumps(sent, ensure_ascii=False).encode()  # half a surrogate pair is no text
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except TimeoutError:
        raise Refusal(408, f"The body did not arrive within {BODY_SECONDS:g} seconds.") from None
    except (ValueError, RecursionError, web.RequestPayloadError):
        sent = None
    if not isinstance(sent, dict):
        raise BadInput('The body must be a JSON object, such as {"game": {"time": "20:00"}}.')
    return sent


ROUTES = {
    ("GET", "/api/settings"): _get,
    ("PATCH", "/api/settings"): _patch,
    ("POST", "/api/settings/undo"): _undo,
    ("GET", "/api/settings/form"): _form,
    ("POST", "/api/settings/test"): _test,
    ("POST", "/api/settings/odds"): _odds,
    ("POST", "/api/settings/last-good"): _go_back,
}
