"""Until the prop is claimed, it shows strangers the claim's page and nothing else."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator
from typing import Any, TypeGuard

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from colocube_firmware.common.disk import sync
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import Text
from colocube_firmware.net.link import Link
from colocube_firmware.net.web import access, origins
from colocube_firmware.net.web.arguments import arguments
from colocube_firmware.net.web.claim.code import Code
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.notice import opens_page
from colocube_firmware.net.web.owner.settings.refusals import NotSaved
from colocube_firmware.net.web.owner.settings.saving import change_settings
from colocube_firmware.net.web.owner.settings.slips import SHORTEST_PASSWORD, UNFIT_PASSWORD
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.prop.notices import ClaimCode, ShowClaimCode
from colocube_firmware.prop.snapshot import Snapshot

UNCLAIMED = "unclaimed"
"""The file in the state directory by which the card's first boot, or a reset, asks for a claim."""

_FOR_ITS_PAGE = ("/api/claim", origins.INTRODUCTION, "/static/", "/words/", "/favicon.ico")


class Claim:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.code = Code() if (link.state_dir / UNCLAIMED).exists() else None
        self.turn = asyncio.Lock()
        self.passes: set[str] = set()
        """Given for the right code, so that a stranger's tries can't stop an owner who has typed it."""
        self._holds = 0
        link.watch(self._hear)

    def _hear(self, snapshot: Snapshot, news: object) -> None:
        if self.code and snapshot.activity == ClaimCode.name and snapshot.view["holds"] != self._holds:
            self._holds = snapshot.view["holds"]
            self.code.give_tries_back()

    async def show(self) -> None:
        await self._link.command(ShowClaimCode(self.code.shown if self.code else None), wait_for_disk=False)

    async def settle(self, passwords: dict[str, str]) -> None:
        # Undoing it would bring back passwords that nobody knows.
        await change_settings(self._link, {"web": passwords}, confirmed=True, undoable=False)
        await asyncio.to_thread((self._link.state_dir / UNCLAIMED).unlink, missing_ok=True)
        await asyncio.to_thread(sync, self._link.state_dir)
        self.code = None
        self._link.log("The prop has been claimed.")
        await self.show()


_CLAIM = web.AppKey("claim", Claim)


def add_routes(app: web.Application) -> None:
    app[_CLAIM] = Claim(app[LINK])
    app.cleanup_ctx.append(_on_the_display)
    app.router.add_post("/api/claim", _claim)


async def _on_the_display(app: web.Application) -> AsyncIterator[None]:
    showing = app[_CLAIM].code and asyncio.create_task(app[_CLAIM].show())
    yield
    if showing:
        showing.cancel()


@web.middleware
async def until_claimed(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A token still opens what it did, so room software goes on working after the passwords are reset."""
    if request.app[_CLAIM].code is None or request.path.startswith(_FOR_ITS_PAGE):
        return await handler(request)
    await origins.check_host(request)
    if opens_page(request):
        return page("owner/claim.html", status=403)
    if request.match_info.http_exception or access.is_marked(request, "public"):
        if hdrs.AUTHORIZATION not in request.headers and "token" not in request.query:
            raise Refusal(403, Text("This prop has no owner yet. Open its address in a browser to claim it."))
        access.require_token(request)
    return await handler(request)


@access.public
async def _claim(request: web.Request) -> web.StreamResponse:
    """Takes the `code` and gives a `pass`, or takes the `pass` and the new passwords."""
    claim, sent = request.app[_CLAIM], await arguments(request)
    async with claim.turn:
        if claim.code is None:
            raise NotSaved(409, Text("This prop has an owner already."), reason="claimed")
        if "pass" not in sent:
            _check(claim.code, request.remote, sent.get("code"))
            claim.passes.add(new := secrets.token_urlsafe())
            return web.json_response({"pass": new})
        if str(sent["pass"]) not in claim.passes:
            raise Refusal(403, Text("The prop has restarted, and shows a new code."))
        passwords = _passwords(sent, request.app[LINK].config.web.token)
        # A browser that goes away must not leave the prop half claimed.
        await asyncio.shield(claim.settle(passwords))
    return await access.sign_in(request, web.json_response({}), passwords["owner_token"])


def _check(code: Code, address: str | None, typed: object) -> None:
    if not isinstance(typed, str):
        raise BadInput('Send what the display shows, as {"code": "..."}.')
    if not code.may_try(address):
        raise Refusal(
            429,
            Text(
                "There have been too many wrong codes. Hold both of the prop's buttons for 3 seconds, "
                "then try again."
            ),
        )
    if not code.is_right(address, typed):
        raise Refusal(403, Text("That is not the code on the display."))


def _passwords(sent: dict[str, Any], staff_now: str | None) -> dict[str, str]:
    """Without a new one, the game master's stays as it is."""
    passwords = {"owner_token": sent.get("owner_token")} | (
        {"token": sent["token"]} if sent.get("token") else {}
    )
    chosen = {name: password for name, password in passwords.items() if _fit(password)}
    if chosen != passwords:
        raise BadInput(UNFIT_PASSWORD)
    if chosen["owner_token"] == chosen.get("token", staff_now):
        raise BadInput(
            Text("Your password must differ from the game master's, or staff could change the settings.")
        )
    return chosen


def _fit(password: object) -> TypeGuard[str]:
    return isinstance(password, str) and bool(re.fullmatch(f"[!-~]{{{SHORTEST_PASSWORD},128}}", password))
