"""What every open console is sent, about once a second."""

import re
import time
from typing import Any

from aiohttp import web

from colocube_engine.book import book_mark
from colocube_engine.events import Solved
from colocube_engine.modules import module_named, uses_book
from colocube_engine.run import LEAST_TO_REVIVE
from colocube_firmware.common.words import worded
from colocube_firmware.config.words.parts import ENTRIES
from colocube_firmware.kits import kit_of
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.net.web.access import owners_pages_are_on
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.level_facts import module_in_play
from colocube_firmware.net.web.mirror import mirror
from colocube_firmware.net.web.page_data import for_pages
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.puzzle.coach.live import LiveCoach


class Console:
    def __init__(self, app: web.Application) -> None:
        self._app, self._link = app, app[LINK]
        self._coach = LiveCoach()
        self._edits = 0
        self._config, self._revision = self._link.config, 0

    def count_edit(self) -> None:
        self._edits += 1

    def message(self, snapshot: Snapshot) -> dict[str, Any]:
        now, record, config = self._link.now(), snapshot.record, snapshot.config
        if config is not self._config:
            self._config, self._revision = config, self._revision + 1
        next_run, rules = snapshot.next_run, snapshot.rules
        return {
            "state": snapshot.json(now),
            "mirror": mirror(snapshot.frame.picture, snapshot.frame.digits, config),
            "module": _module(snapshot),
            "coach": self._coaching(snapshot, now),
            "on_screen": snapshot.message and snapshot.message.text,
            "team_language": snapshot.team_language,
            "forced": record is not None and record.ending == Solved(forced=True),
            "selftest": _self_test(snapshot.told) if snapshot.activity == "selftest" else None,
            "upcoming": {"level": next_run.level_in(config), "seconds": next_run.rules(config).time},
            # A run keeps the book that it began with, though the owner may have changed it since.
            "book_in_play": book_mark(rules.book) if uses_book(rules) else None,
            "peers": self._link.peers,
            "settings": self._settings(),
            # Pages fetch the timeline and the history only when these numbers change.
            "entries": len(record.entries) if record else 0,
            "edits": self._edits,
            "day": snapshot.day,
            "sent_at": round(time.monotonic(), 1),
        }

    def hints(self, snapshot: Snapshot) -> list[str]:
        """Those that have been given for the position in play."""
        coach = self._coaching(snapshot, self._link.now())
        return coach["hints"] if coach else []

    def _coaching(self, snapshot: Snapshot, now: float) -> dict[str, Any] | None:
        """The hints are for the team, and the rest is for the game master."""
        coach = self._coach.message(snapshot.record, now)
        if coach and snapshot.team_language:
            coach["hints"] = worded(coach["hints"], snapshot.team_language)
        return coach

    def _settings(self) -> dict[str, Any]:
        config = self._config
        levels = {name: {"title": it.title, "practice": it.practice} for name, it in LEVELS.items()}
        return {
            "revision": self._revision,
            "language": config.prop.language,
            "levels": for_pages(levels),
            "level": config.prop.level,
            "offered": config.offered,
            "book": book_mark(config.book.seed),
            "keeps_result": config.prop.keeps_result,
            "resets_itself": bool(config.prop.resets_after),
            "start_on_press": config.prop.start_on_press,
            "least_to_revive": LEAST_TO_REVIVE,
            "dice": config.prop.dice,
            "spectator": config.web.spectator,
            "has_token": bool(config.web.token),
            "loopback": config.web.loopback,
            "owner": owners_pages_are_on(self._app),
        }


def _self_test(step: Any) -> dict[str, Any]:
    """With what the settings page calls each key that the step names."""
    named = re.findall(r"(([a-z]+)\.[a-z_]+)", " ".join([step["fix"], *step["problems"]]))
    labels = {key: [ENTRIES[part].label, ENTRIES[key].label] for key, part in named if key in ENTRIES}
    return {**step, "labels": labels}


def _module(snapshot: Snapshot) -> dict[str, Any]:
    """The one in play, or else the first of the next run."""
    run, rules = snapshot.run, snapshot.rules
    game, place = (run.game, run.place) if run else (None, 0)
    pages, needed = kit_of(rules.modules[place]).pages, module_named(rules.modules[place]).needed(rules)
    # Phones get this every second, so a fact goes without the fields that it has no use for.
    facts = for_pages(pages.facts(game, needed))
    return {
        "in_play": module_in_play(rules, place),
        "titles": for_pages([kit_of(name).title for name in rules.modules] if len(rules.modules) > 1 else []),
        "place": place,
        "facts": [
            {key: it for key, it in fact.items() if it is not None and it is not False} for fact in facts
        ],
        "dial": pages.keeps_dial or (game is not None and game.timed),
        "speeds_up": len(rules.speeds) > 1,
    }
