"""Gives the pages their part of a catalogue."""

import asyncio
import gettext
import json
import re
from functools import cache
from zlib import crc32

from aiohttp import hdrs, web

from colocube_firmware.common.words import (
    ENGLISH,
    FOR_SCRIPTS,
    LANGUAGES,
    entries,
    own_name,
)
from colocube_firmware.net.web import access

_COUNTS = range(200)
"""A page may not evaluate the plural rule, so it gets a table. A larger n is like 100 + n % 100."""


def add_routes(app: web.Application) -> None:
    app.router.add_get("/words/{language}.json", _words)


@access.cross_origin
async def _words(request: web.Request) -> web.Response:
    language = request.match_info["language"]
    if language not in LANGUAGES:
        raise web.HTTPNotFound
    text = await asyncio.to_thread(catalogue_json, language)
    tag = f"{crc32(text.encode()):x}"
    known = any(etag.value == tag for etag in request.if_none_match or ())
    response = web.Response(status=304) if known else web.json_response(text=text)
    response.etag, response.headers[hdrs.CACHE_CONTROL] = tag, "no-cache"
    return response


@cache
def catalogue_json(language: str) -> str:
    rule, messages = "n != 1", dict[str, str | list[str]]()
    if language != ENGLISH:
        catalogue = entries(language)
        if stated := re.search(r"plural=([^;]+)", catalogue.metadata.get("Plural-Forms", "")):
            rule = stated[1]
        for entry in catalogue.translated_entries():
            if FOR_SCRIPTS in entry.comment:
                forms = [form for _, form in sorted(entry.msgstr_plural.items())]
                messages[entry.msgid_with_context] = forms or entry.msgstr
    return json.dumps(
        {
            "language": language,
            "languages": {code: own_name(code) for code in LANGUAGES},
            "plural": list(map(gettext.c2py(rule), _COUNTS)),
            "messages": messages,
        },
        ensure_ascii=False,
    )
