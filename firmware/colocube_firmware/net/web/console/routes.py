"""The game master's console: its page, its live feed and its timeline."""

from typing import Any

from aiohttp import web

from colocube_engine.words import LANGUAGES, Language
from colocube_firmware.common.values import choice, whole
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.api.runs import off_loop
from colocube_firmware.net.web.arguments import query_value
from colocube_firmware.net.web.context import LINK, SCOREBOARD_CHANGED
from colocube_firmware.net.web.feed import Feed
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.mirror import mirror
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.puzzle.coach.answer import Adviser
from colocube_firmware.puzzle.coach.hints import hints
from colocube_firmware.puzzle.coach.timeline import timeline

_LANGUAGE = choice(*LANGUAGES)
_SINCE = whole(0, 10**9)


class _Console:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._adviser = Adviser()
        self._edits = 0

    def count_edit(self) -> None:
        self._edits += 1

    def message(self, snapshot: Snapshot) -> dict[str, Any]:
        now, record, config = self._link.now(), snapshot.record, snapshot.config
        return {
            "state": snapshot.json(now),
            "mirror": mirror(snapshot.frame.picture, snapshot.frame.digits, config),
            "coach": self._coaching(snapshot, now),
            "selftest": snapshot.view if snapshot.activity == "selftest" else None,
            # Pages fetch the timeline and the history only when these numbers change.
            "entries": len(record.entries) if record else 0,
            "edits": self._edits,
            "day": snapshot.day,
            "language": config.prop.language,
            "has_token": bool(config.web.token),
        }

    def _coaching(self, snapshot: Snapshot, now: float) -> dict[str, Any] | None:
        record, adviser = snapshot.record, self._adviser
        if record is None or record.run.over:
            return None
        run, step, answer = record.run, record.hint_step, adviser.answer(record, now)
        return {
            "answer": answer.json(),
            "dial": adviser.dial,
            "streak_warning": adviser.streak_warning,
            "opponent": str(run.game.opponent),
            "hints": {
                language: hints(run.game, run.rules, answer.option, language)[:step] if step else ()
                for language in LANGUAGES
            },
        }


def add_routes(app: web.Application) -> None:
    console = _Console(app[LINK])
    feed = Feed(app, console.message)
    app[SCOREBOARD_CHANGED] += [console.count_edit, feed.refresh]
    app.router.add_get("/console", _page)
    app.router.add_get("/api/console", feed.handle)
    app.router.add_get("/api/console/timeline", _live_timeline)
    app.router.add_get("/api/runs/{number:[0-9]{1,18}}/timeline", _past_timeline)


async def _page(request: web.Request) -> web.Response:
    return page("console/index.html")


async def _live_timeline(request: web.Request) -> web.Response:
    language, since = _language(request), query_value(request, "since", _SINCE, 0)
    if (record := request.app[LINK].snapshot.record) is None:
        raise Refusal(409, "Not now: no run has started.")
    return web.json_response(timeline(record, language, since))


async def _past_timeline(request: web.Request) -> web.Response:
    number, language = int(request.match_info["number"]), _language(request)
    history = request.app[LINK].history
    return web.json_response(await off_loop(request.app, lambda: timeline(history.run(number)[1], language)))


def _language(request: web.Request) -> Language:
    language: Language = query_value(request, "lang", _LANGUAGE, request.app[LINK].config.prop.language)
    return language
