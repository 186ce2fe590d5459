"""The spectators' page. Players can see the TV, so its message holds only what is named here."""

from typing import Any

from aiohttp import web

from colocube_engine import Rules, events
from colocube_engine.working import working
from colocube_firmware.model.events import plain
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.net.web.access import open_page, public
from colocube_firmware.net.web.feed import Feed
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.mirror import mirror
from colocube_firmware.net.web.spectator.best_times import BestTimes
from colocube_firmware.prop.snapshot import Snapshot


def add_routes(app: web.Application) -> None:
    feed: Feed = Feed(app, lambda snapshot: {**message(snapshot), "best": best.on(snapshot.day)})
    best = BestTimes(app, feed.refresh)

    @public
    async def live(request: web.Request) -> web.StreamResponse:
        return await feed.handle(request)

    app.router.add_get("/spectator", _page)
    app.router.add_get("/spectator/live", live)


@open_page
async def _page(request: web.Request) -> web.Response:
    return page("spectator/index.html")


def message(snapshot: Snapshot) -> dict[str, Any]:
    config, frame = snapshot.config, snapshot.frame
    return {
        "language": config.prop.language,
        "start_on_press": config.prop.start_on_press,
        "levels": {level: _rules(config.rules(level)) for level in config.offered},
        "dice": config.prop.dice,
        "activity": snapshot.activity,
        "view": snapshot.view and dict(snapshot.view),
        "mirror": mirror(frame.picture, frame.digits, config),
        "run": snapshot.record and _run(snapshot.record),
    }


def _rules(rules: Rules) -> dict[str, Any]:
    return {
        "time": rules.time,
        "strikes": rules.strikes,
        "wins": rules.wins,
        "streak_rule": rules.forbids_streak(rules.wins),
    }


def _run(record: RunRecord) -> dict[str, Any]:
    run, game = record.run, record.run.game
    ending = next((e.event for e in reversed(record.entries) if isinstance(e.event, events.Failed)), None)
    return {
        "level": record.opening.level,
        "rules": _rules(run.rules),
        "status": run.status,
        "paused_by": run.paused_by,
        "failed_by": ending.cause if ending and run.status == "failed" else None,
        "took": run.countdown.spent if run.over else None,
        "strikes": run.strikes,
        "opponent": plain(game.opponent),
        "player": plain(game.player),
        "pile": plain(game.pile[-1]) if game.pile else None,
        "player_wins": game.player_wins,
        "opponent_wins": game.opponent_wins,
        "last_round": _last_round(record),
    }


def _last_round(record: RunRecord) -> dict[str, Any] | None:
    """Read from past events, never from the cubes on the table: only a judging press records a verdict."""
    new_game = None
    for entry in reversed(record.entries):
        match event := entry.event:
            case events.NewGame():
                new_game = event.reason
            case events.Judged() | events.Strike():
                strike = event if isinstance(event, events.Strike) else None
                return {
                    "working": event.verdict and plain(working(event.verdict)),
                    "strike": strike and {"cause": strike.cause, "cube": plain(strike.cube)},
                    "new_game": new_game,
                }
    return None
