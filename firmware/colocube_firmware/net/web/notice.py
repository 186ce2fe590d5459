"""A refusal as a page, for a person who opened its address in a browser."""

from html import escape

from aiohttp import hdrs, web

from colocube_firmware.common.words import Text, say
from colocube_firmware.net.web.reader import language_of

# Whole in itself, since a refused host name gets no style sheet either.
_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Colocube</title>
<link rel="icon" href="data:,">
<style>
body {{ max-width: 30em; margin: auto; padding: 1em; background: #12132b; color: #f5f4ff; }}
main {{ font: 1.25rem/1.45 sans-serif; overflow-wrap: break-word; }}
</style>
</head>
<body><main><h1>Colocube</h1><p>{message}</p><p>{advice}</p></main></body>
</html>
"""
_ADVICE = {404: Text("Check the address, or ask the game master for it.")}
_TRY_AGAIN = Text("Reload this page to try again.")


def opens_page(request: web.Request) -> bool:
    """Some HTTP libraries ask for HTML by default, so the path decides as well."""
    return (
        request.method == hdrs.METH_GET
        and "text/html" in request.headers.get(hdrs.ACCEPT, "")
        and not request.path.startswith("/api/")
    )


def notice(request: web.Request, status: int, message: str) -> web.Response:
    language = language_of(request)
    advice = _ADVICE.get(status, _TRY_AGAIN)
    text = _PAGE.format(
        language=language, message=escape(say(message, language)), advice=escape(say(advice, language))
    )
    again = {"Refresh": "10"} if request.path == "/spectator" else {}  # a TV has nobody to reload it
    return web.Response(text=text, status=status, content_type="text/html", headers=again)
