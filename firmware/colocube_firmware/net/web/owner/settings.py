"""The settings' routes."""

import asyncio
import json
from typing import Any

from aiohttp import hdrs, web

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.values import FLAG
from colocube_firmware.config.file import read_bytes, revision_of
from colocube_firmware.config.load import MAX_CONFIG_BYTES
from colocube_firmware.config.masking import masked
from colocube_firmware.net.web import access
from colocube_firmware.net.web.arguments import BODY_SECONDS, query_value
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.owner.settings_saving import change_settings, undo
from colocube_firmware.net.web.refusals import Refusal

LARGEST_CHANGE = 2 * MAX_CONFIG_BYTES


async def _get(request: web.Request) -> web.Response:
    link = request.app[LINK]
    response = web.json_response(masked(link.config))
    if link.config_file:
        response.etag = revision_of(await asyncio.to_thread(read_bytes, link.config_file))
    return response


async def _patch(request: web.Request) -> web.StreamResponse:
    await change_settings(request.app[LINK], await _json(request), **_terms(request))
    return await stay_signed_in(request, await _get(request))


async def _undo(request: web.Request) -> web.StreamResponse:
    await undo(request.app[LINK], **_terms(request))
    return await stay_signed_in(request, await _get(request))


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
    too_large = Refusal(413, f"A change has at most {LARGEST_CHANGE >> 10} KiB.")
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
}
