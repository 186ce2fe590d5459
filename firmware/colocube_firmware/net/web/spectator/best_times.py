"""Today's best times and other solves, for the spectators. The disk is read only while someone watches."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import web

from colocube_engine.events import Solved
from colocube_firmware.common.errors import Failure
from colocube_firmware.model.events import Entry
from colocube_firmware.net.web.api.runs import off_loop
from colocube_firmware.net.web.context import LINK, SCOREBOARD_CHANGED
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.prop.snapshot import Snapshot

PLACES = 5
KEPT_SECONDS = 30.0
"""Bounds how long a failed read, or a solve that the disk took late, stays missing."""
RETRY_SECONDS = 0.25
MOST_RETRIES = 20

Levels = dict[str, list[dict[str, Any]]]


class BestTimes:
    def __init__(self, app: web.Application, changed: Callable[[], None]) -> None:
        self._app, self._changed = app, changed
        self._day: int | None = None
        self._levels: Levels = {}
        self._good_until = 0.0
        self._reading: asyncio.Task[None] | None = None
        self._latest_solve: str | None = None
        self._retries = 0
        app[LINK].watch(self._hear)
        app[SCOREBOARD_CHANGED].append(self._expire)

    def on(self, day: int) -> Levels:
        """What is known now. If that may be old, a read starts and `changed` is called after it."""
        stale = day != self._day or asyncio.get_running_loop().time() >= self._good_until
        if day != self._day:
            self._day, self._levels, self._good_until = day, {}, 0.0
        if stale and self._reading is None:
            self._reading = asyncio.create_task(self._refresh(day))
        return self._levels

    def _hear(self, snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        for entry in news:
            if isinstance(entry.event, Solved):
                self._latest_solve, self._retries = entry.run, MOST_RETRIES
                self._expire()

    def _expire(self) -> None:
        self._good_until = 0.0
        self._changed()

    async def _refresh(self, day: int) -> None:
        self._good_until = asyncio.get_running_loop().time() + KEPT_SECONDS
        solve = self._latest_solve
        try:
            # The console reports a store that can't be read; the TV keeps what it has.
            with suppress(Failure, Refusal):
                stored, levels = await off_loop(self._app, lambda: self._read(day, solve))
                if day == self._day:
                    self._levels = levels
                if not stored and self._retries:
                    # A solve is announced before it is written.
                    self._retries -= 1
                    await asyncio.sleep(RETRY_SECONDS)
                    self._good_until = 0.0
        finally:
            self._reading = None
        self._changed()

    def _read(self, day: int, solve: str | None) -> tuple[bool, Levels]:
        history = self._app[LINK].history
        recent = history.runs(PLACES) if solve else []
        latest = next((run["number"] for run in recent if run["id"] == solve and run["result"]), None)
        others = history.other_solves(day)
        return solve is None or latest is not None, {
            level: [
                {
                    "number": row["number"],
                    "team": row["team"],
                    "took": row["elapsed"],
                    "latest": row["number"] == latest,
                    "ranked": row in ranked,
                }
                for row in ranked + [other for other in others if other["level"] == level][:PLACES]
            ]
            for level, ranked in history.scoreboard(day, PLACES).items()
        }
