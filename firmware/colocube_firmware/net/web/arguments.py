"""A request's arguments, from its query and from a JSON or form body."""

import asyncio
import json
from typing import Any
from urllib.parse import parse_qsl

from aiohttp import hdrs, web

from colocube_firmware.common.errors import BadInput, Mistake, quoted
from colocube_firmware.common.values import Kind
from colocube_firmware.common.words import message_of
from colocube_firmware.net.web.refusals import Refusal

LARGEST_BODY = 4096
BODY_SECONDS = 5.0


async def arguments(request: web.Request) -> dict[str, object]:
    """Without the query's token, which is no argument."""
    pairs = [pair for pair in request.query.items() if pair[0] != "token"]
    found: dict[str, object] = {}
    for name, value in [*pairs, *_parse(await _body(request), request.content_type)]:
        if name in found:
            raise BadInput(f"{quoted(name)} is given twice.")
        found[name] = value
    return found


def query_value(request: web.Request, name: str, kind: Kind, default: object = None) -> Any:
    try:
        return kind.read(raw) if (raw := request.query.get(name)) else default
    except ValueError as error:
        raise BadInput(Mistake(message_of(error), name)) from None


async def _body(request: web.Request) -> bytes:
    too_large = Refusal(413, f"A body has at most {LARGEST_BODY} bytes.")
    if (request.content_length or 0) > LARGEST_BODY:
        raise too_large
    if request.headers.get(hdrs.CONTENT_ENCODING, "identity") != "identity":
        raise Refusal(415, "Send the body uncompressed.")
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except TimeoutError:
        raise Refusal(408, f"The body did not arrive within {BODY_SECONDS:g} seconds.") from None
    except web.RequestPayloadError:
        raise BadInput("The body is not well-formed HTTP.") from None


def _parse(body: bytes, content_type: str) -> list[tuple[str, object]]:
    if content_type.startswith("multipart/"):
        raise Refusal(415, "Send the body as JSON or as a URL-encoded form.")
    try:
        text = body.decode("utf-8-sig").strip()
        # `curl -d` calls everything a form, so the text decides as well.
        if not text or not (content_type == "application/json" or text.startswith(("{", "["))):
            return list(parse_qsl(text, keep_blank_values=True, errors="strict"))
        parsed = json.loads(text)
    except UnicodeError:
        raise BadInput("The body is not UTF-8 text.") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The body is not JSON: {error}.") from None
    if not isinstance(parsed, dict):
        raise BadInput('The body must be a JSON object, such as {"seconds": 60}.')
    return list(parsed.items())
