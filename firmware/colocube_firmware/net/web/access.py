"""Who may ask what. Once a token is set, a route needs it unless it is marked `@public`."""

import hashlib
import hmac
import socket
import time
from ipaddress import ip_address
from math import ceil
from typing import Literal, TypeVar
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from colocube_firmware.common.errors import BadInput, quoted
from colocube_firmware.common.rate_limit import RateLimit
from colocube_firmware.net.web.arguments import arguments
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.refusals import Refusal

WRONG_TOKENS = 10
WRONG_TOKEN_SECONDS = 60
COOKIE_DAYS = 365

H = TypeVar("H", bound=Handler)
_GUESSES = web.AppKey("guesses", RateLimit)


def public(handler: H) -> H:
    """Open to anyone who can reach the prop. For a function, not a bound method."""
    vars(handler)["public"] = True
    return handler


def cross_origin(handler: H) -> H:
    """Public, and other websites may call it too. It must never trust the cookie."""
    vars(handler)["cross_origin"] = True
    return public(handler)


def is_cross_origin(request: web.Request) -> bool:
    return hasattr(request.match_info.handler, "cross_origin")


def add_routes(app: web.Application) -> None:
    app[_GUESSES] = RateLimit(WRONG_TOKENS, WRONG_TOKEN_SECONDS)
    app.router.add_post("/api/login", _login)
    app.router.add_post("/api/logout", _logout)


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    _check_host(request)
    if not is_cross_origin(request):
        _check_origin(request)
    match = request.match_info
    if match.http_exception or hasattr(match.handler, "public") or not request.app[LINK].config.web.token:
        return await handler(request)

    # Some HTTP libraries ask for HTML by default, so the path decides as well.
    opens_page = (
        request.method == hdrs.METH_GET
        and "text/html" in request.headers.get(hdrs.ACCEPT, "")
        and not request.path.startswith("/api/")
    )
    try:
        _require_cookie_or_token(request)
    except Refusal as refusal:
        if not opens_page:
            raise
        return page("common/login.html", status=refusal.status)
    if opens_page and "token" in request.query:
        # A token left in the address would be on show, and in bookmarks.
        address = request.rel_url.without_query_params("token")
        return _with_cookie(request, web.Response(status=303, headers={hdrs.LOCATION: str(address)}))
    return await handler(request)


def require_token(request: web.Request) -> None:
    """The token itself, in the header or the query."""
    if (given := _given_token(request)) is None:
        raise Refusal(401, 'This needs the token, as "Authorization: Bearer TOKEN" or as ?token=TOKEN.')
    _verify(request, "token", given)


def _require_cookie_or_token(request: web.Request) -> None:
    if cookie := request.cookies.get(_cookie_name(request)):
        try:
            return _verify(request, "cookie", cookie)
        except Refusal:
            if _given_token(request) is None:
                raise
    return require_token(request)


def _given_token(request: web.Request) -> str | None:
    scheme, _, bearer = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    if scheme.lower() == "bearer":
        return bearer.strip()
    # No token holds a space, so a space is a "+" that was pasted into an address as it stood.
    return request.query["token"].replace(" ", "+") if "token" in request.query else None


def _verify(request: web.Request, kind: Literal["token", "cookie"], given: str) -> None:
    # Counted apart, so that wrong tokens don't sign out a browser, even one at the same address.
    guesses, who = request.app[_GUESSES], (request.remote, kind)
    if wait := ceil(guesses.wait(time.monotonic(), who)):
        raise Refusal(429, f"Too many wrong tokens from this address. Try again in {wait} s.", wait)
    right = _cookie_value(request) if kind == "cookie" else request.app[LINK].config.web.token or ""
    if not hmac.compare_digest(guess := _digest(given), _digest(right)):
        guesses.spend(time.monotonic(), who, on=guess)
        raise Refusal(401, "The token is wrong." if kind == "token" else "The token has changed: sign in.")


def _digest(text: str) -> bytes:
    """Of one length, so that the comparison doesn't give the token's length away either."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def _check_host(request: web.Request) -> None:
    """A website can point its own name at the prop (DNS rebinding), but can't hide that name."""
    try:
        host = urlsplit(f"//{request.host}")
        name, _ = (host.hostname or "").rstrip("."), host.port  # reading the port checks it
    except ValueError:
        raise BadInput("The Host header is not a host name.") from None
    config, machine = request.app[LINK].config.web, socket.gethostname().lower()
    short = machine.partition(".")[0]
    if name not in ("localhost", machine, short, f"{short}.local", config.host, *config.names):
        try:
            ip_address(name)
        except ValueError:
            advice = "Use its IP address, or add the name to web.names."
            raise Refusal(403, f"The prop doesn't answer to the name {quoted(name)}. {advice}") from None


def _check_origin(request: web.Request) -> None:
    origin = request.headers.get(hdrs.ORIGIN)
    if origin is not None and origin.lower().partition("://")[2] != request.host.lower():
        raise Refusal(403, f"Pages from another origin, {quoted(origin)}, may not use the prop.")


@public
async def _login(request: web.Request) -> web.Response:
    given = (await arguments(request)).get("token")
    if not isinstance(given, str):
        raise BadInput('Send the token as {"token": "..."}.')
    if not request.app[LINK].config.web.token:
        return web.json_response({})
    _verify(request, "token", given)
    return _with_cookie(request, web.json_response({}))


@public
async def _logout(request: web.Request) -> web.Response:
    response = web.json_response({})
    response.del_cookie(_cookie_name(request))
    return response


def _with_cookie(request: web.Request, response: web.Response) -> web.Response:
    name, value = _cookie_name(request), _cookie_value(request)
    response.set_cookie(name, value, max_age=COOKIE_DAYS * 86400, httponly=True, samesite="Lax")
    return response


def _cookie_name(request: web.Request) -> str:
    """Browsers keep cookies by host, whatever the port."""
    return f"colocube-{request.app[LINK].config.prop.id}-{request.url.port}"


def _cookie_value(request: web.Request) -> str:
    """Made from the token, so it outlives a restart and ends when the token changes."""
    config = request.app[LINK].config
    return hmac.new((config.web.token or "").encode(), config.prop.id.encode(), "sha256").hexdigest()
