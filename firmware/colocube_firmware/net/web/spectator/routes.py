"""The spectators' page. Players can see the TV, so its message holds only what is named here."""

from math import ceil
from typing import Any

from aiohttp import web

from colocube_firmware.common.words import ENGLISH
from colocube_firmware.net.web.access import open_page, public
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.feed import Feed
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.level_facts import levels_facts
from colocube_firmware.net.web.mirror import mirror
from colocube_firmware.net.web.reader import in_the_address, of_the_browser
from colocube_firmware.net.web.spectator.best_times import BestTimes
from colocube_firmware.net.web.spectator.run_view import run_view
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.puzzle.activity import may_skip
from colocube_hardware.layout import DARK


def add_routes(app: web.Application) -> None:
    def timely_message(snapshot: Snapshot) -> dict[str, Any]:
        now = app[LINK].now()
        lockout = ceil(snapshot.run.lockout(now)) if snapshot.run else 0
        return {**message(snapshot, now), "best": best.on(snapshot.day), "lockout": lockout}

    feed = Feed(app, timely_message, language=_language)
    best = BestTimes(app, feed.refresh)

    @public
    async def live(request: web.Request) -> web.StreamResponse:
        return await feed.handle(request)

    app.router.add_get("/spectator", _page)
    app.router.add_get("/spectator/live", live)


def _language(request: web.Request, snapshot: Snapshot) -> str:
    """A TV's browser is in English until somebody changes it, so that says nothing of who is watching."""
    browsers = code if (code := of_the_browser(request)) != ENGLISH else None
    return snapshot.team_language or in_the_address(request) or browsers or snapshot.config.prop.language


@open_page
async def _page(request: web.Request) -> web.Response:
    return page("spectator/index.html")


def message(snapshot: Snapshot, now: float) -> dict[str, Any]:
    config, frame, record = snapshot.config, snapshot.frame, snapshot.record
    return {
        "start_on_press": config.prop.start_on_press,
        "levels": levels_facts(config, config.offered),
        "dice": config.prop.dice,
        "activity": snapshot.activity,
        "view": snapshot.told,
        "mirror": mirror(DARK if snapshot.secret else frame.picture, frame.digits, config),
        "said": snapshot.message and {"text": snapshot.message.text, "at": snapshot.message.said_at},
        "may_skip": may_skip(snapshot.config, snapshot.status),
        "run": record and run_view(record, snapshot.secret, now),
    }
