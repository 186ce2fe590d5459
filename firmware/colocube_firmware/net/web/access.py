"""Who may ask what. Once a token is set, a route needs it unless it is marked `@public`.

A route marked `@owners` needs the owner's token, which also opens all the others.
"""

import hashlib
import hmac
import time
from math import ceil
from typing import Literal, TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.rate_limit import RateLimit
from colocube_firmware.common.words import Text
from colocube_firmware.net.web import origins
from colocube_firmware.net.web.arguments import arguments
from colocube_firmware.net.web.connections import connection_of
from colocube_firmware.net.web.context import LINK, SIMULATED
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.local_name import LOCAL_NAME, LocalName
from colocube_firmware.net.web.notice import opens_page
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.net.web.sign_ins import SignIns
from colocube_firmware.net.web.unclicked import refuse_unclicked

WRONG_TOKENS = 10
WRONG_TOKEN_SECONDS = 60
COOKIE_DAYS = 365

H = TypeVar("H", bound=Handler)
_GUESSES = web.AppKey("guesses", RateLimit)
_SIGN_INS = web.AppKey("sign_ins", SignIns)


def public(handler: H) -> H:
    """Open to anyone who can reach the prop. For a function, not a bound method."""
    vars(handler)["public"] = True
    return handler


def open_page(handler: H) -> H:
    """Public, and other websites may show it in a frame. It must offer no command."""
    vars(handler)["open_page"] = True
    return public(handler)


def cross_origin(handler: H) -> H:
    """Public, and other websites may call it too. It must never trust the cookie."""
    vars(handler)["cross_origin"] = True
    return public(handler)


def owners(handler: H) -> H:
    """Only for the owner, by the header or the cookie."""
    vars(handler)["owners"] = True
    return handler


def owners_pages_are_on(app: web.Application) -> bool:
    """With no owner's token they are only for a simulator that no other machine can reach."""
    settings = app[LINK].config.web
    return bool(settings.owner_token) or (app[SIMULATED] and settings.loopback and not settings.token)


def is_marked(request: web.Request, mark: Literal["public", "open_page", "cross_origin", "owners"]) -> bool:
    return hasattr(request.match_info.handler, mark)


def add_routes(app: web.Application) -> None:
    app[_GUESSES] = RateLimit(WRONG_TOKENS, WRONG_TOKEN_SECONDS)
    app[_SIGN_INS] = SignIns(app[LINK].state_dir, app[LINK].log)
    app[origins.PROXIES], app[LOCAL_NAME] = {}, LocalName(app[LINK].state_dir)
    app.router.add_post("/api/login", _login)
    app.router.add_post("/api/logout", _logout)
    app.router.add_post(origins.INTRODUCTION, _introduced)


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    await origins.check_host(request)
    if not is_marked(request, "cross_origin"):
        origins.check_origin(request)
    if request.method == hdrs.METH_POST:
        refuse_unclicked(request)
    if request.match_info.http_exception or is_marked(request, "public"):
        if _signed_in(request):
            _admit_by_cookie(request)
        return await handler(request)

    if is_marked(request, "owners"):
        try:
            _require_owner(request)
        except Refusal as refusal:
            if not opens_page(request):
                raise
            return page("owner/off.html" if refusal.status == 404 else "owner/login.html", refusal.status)
        return await handler(request)
    if not _token(request):
        connection_of(request).admit(lambda: not _token(request))
        return await handler(request)
    try:
        _require_cookie_or_token(request)
    except Refusal as refusal:
        if not opens_page(request):
            raise
        return page("common/login.html", status=refusal.status)
    if opens_page(request) and "token" in request.query:
        # A token left in the address would be on show, and in bookmarks.
        address = request.rel_url.without_query_params("token")
        redirect = web.Response(status=303, headers={hdrs.LOCATION: str(address)})
        return await sign_in(request, redirect, _token(request))
    return await handler(request)


def require_token(request: web.Request) -> None:
    """The token itself, in the header or the query."""
    if (given := _given_token(request)) is None:
        raise Refusal(401, 'This needs the token, as "Authorization: Bearer TOKEN" or as ?token=TOKEN.')
    refuse_unclicked(request)  # first, so that a half-typed token is not counted as a guess
    _verify_token(request, given, owners_too=_bearer(request) is not None)


def _require_owner(request: web.Request) -> None:
    if not owners_pages_are_on(request.app):
        raise Refusal(
            404, Text("The owner's pages are off until web.owner_token is set. The installer sets one.")
        )
    if not _owners_token(request):
        connection_of(request).admit(lambda: not _owners_token(request))
        return
    if (given := _bearer(request)) is None:
        held = _signed_in(request)
    else:
        refuse_unclicked(request)
        held = _verify_token(request, given, owners_too=True)
    if not held:
        raise Refusal(401, 'This needs the owner\'s token, as "Authorization: Bearer TOKEN".')
    if held != _owners_token(request):
        raise Refusal(403, Text("This is for the owner. The game master's token doesn't open it."))
    if given is None:
        _admit_by_cookie(request)


def _require_cookie_or_token(request: web.Request) -> None:
    if _signed_in(request):
        _admit_by_cookie(request)
    elif _cookie(request) and _given_token(request) is None:
        raise Refusal(401, Text("This browser was signed out, or the token has changed: sign in."))
    else:
        require_token(request)


def _token(request: web.Request) -> str:
    return request.app[LINK].config.web.token or ""


def _owners_token(request: web.Request) -> str:
    return request.app[LINK].config.web.owner_token or ""


def _tokens(request: web.Request) -> list[str]:
    return [token for token in (_owners_token(request), _token(request)) if token]


def _bearer(request: web.Request) -> str | None:
    scheme, _, bearer = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    return bearer.strip() if scheme.lower() == "bearer" else None


def _given_token(request: web.Request) -> str | None:
    if (bearer := _bearer(request)) is not None:
        return bearer
    # No token holds a space, so a space is a "+" that was pasted into an address as it stood.
    return request.query["token"].replace(" ", "+") if "token" in request.query else None


def _verify_token(request: web.Request, given: str, owners_too: bool) -> str:
    """The owner's token never counts in an address, where histories and logs would keep it."""
    allowed = _tokens(request) if owners_too else [_token(request)]
    guesses, now = request.app[_GUESSES], time.monotonic()
    if wait := ceil(guesses.wait(now, request.remote)):
        raise Refusal(
            429, Text("Too many wrong tokens from this address. Try again in {wait} s.", wait=wait), wait
        )
    if not any(_same(given, token) for token in allowed):
        guesses.spend(now, request.remote, on=_digest(given))
        raise Refusal(401, Text("The token is wrong."))
    connection_of(request).admit(lambda: given in _tokens(request))
    return given


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(_digest(given), _digest(right))


def _digest(text: str) -> bytes:
    """Of one length, so that the comparison doesn't give the token's length away either."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


@public
async def _introduced(request: web.Request) -> web.Response:
    """The guard has noted the page's origin, which is all that the page wants."""
    return web.json_response({})


@public
async def _login(request: web.Request) -> web.StreamResponse:
    given = (await arguments(request)).get("token")
    if not isinstance(given, str):
        raise BadInput('Send the token as {"token": "..."}.')
    if not _tokens(request):
        return web.json_response({})
    _verify_token(request, given, owners_too=True)
    return await sign_in(request, web.json_response({}), given)


@public
async def _logout(request: web.Request) -> web.Response:
    stored = True
    if token := _signed_in(request):
        storing = request.app[_SIGN_INS].end(token, _cookie(request))
        connection_of(request).crowd.drop_lapsed_sockets()
        stored = await storing
    response = web.json_response({}, status=200 if stored else 202)
    response.del_cookie(_cookie_name(request))
    return response


async def sign_in(request: web.Request, response: web.StreamResponse, token: str) -> web.StreamResponse:
    """A signed-in browser keeps its cookie, or signing out would miss its older tabs' sockets."""
    cookie, held, sign_ins = _cookie(request), _signed_in(request), request.app[_SIGN_INS]
    if held not in (token, _owners_token(request) or token):
        if held:
            await sign_ins.end(held, cookie)
        cookie = await sign_ins.begin(token)
    name = _cookie_name(request)
    response.set_cookie(name, cookie, max_age=COOKIE_DAYS * 86400, httponly=True, samesite="Lax")
    return response


def _admit_by_cookie(request: web.Request) -> None:
    connection_of(request).admit(lambda: bool(_signed_in(request)))


def _signed_in(request: web.Request) -> str | None:
    """The token that this browser signed in with, if it still holds."""
    sign_ins, cookie = request.app[_SIGN_INS], _cookie(request)
    return next((token for token in _tokens(request) if sign_ins.holds(token, cookie)), None)


def _cookie(request: web.Request) -> str:
    return request.cookies.get(_cookie_name(request), "")


def _cookie_name(request: web.Request) -> str:
    """Browsers keep cookies by host, whatever the port."""
    return f"colocube-{request.app[LINK].config.prop.id}-{request.url.port}"
