"""Plays, saves settings, backs up and restores over HTTP, and knows what the prop has promised to keep.

One deed is under way at a time. After a cut the prop must be as the last answer left it, or as the deed
that was under way would have.
"""

import http.client
import io
import json
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZipFile

from colocube_engine.message import HALVES
from colocube_firmware.config import parse_config
from colocube_firmware.model.levels import LEVELS

TOKEN, OWNER_TOKEN = "the-game-master", "the-owner"
CONFIG = f"""\
[prop]
sleeps = true
start_on_press = false
level = "lookup"

[game]
time = "50:00"
speedup = false

[book]
seed = 41

[lock]
pin = 22
release_level = "high"

[theme]
title = "Title 0"

[web]
host = "{{host}}"
token = "{TOKEN}"
owner_token = "{OWNER_TOKEN}"
"""
AIMS = ("play", "settings", "restore")

_LEVELS = (*LEVELS, *("short", "bomb") * 5)  # most runs have several modules
_GAME = (
    "module",
    "modules",
    "serial",
    "cube",
    "phase",
    "pile",
    "played",
    "player_wins",
    "opponent_wins",
    "strikes",
)
_ANY = object()
_NO_RUN = {"status": "idle", "run": None, "game": _ANY, "open": False, "asleep": True}
_GONE = (OSError, http.client.HTTPException)


class Ledger:
    def __init__(self, rng, folder, press):
        """`press(half)` taps a button."""
        self._rng, self._copy, self._press = rng, Path(folder) / "downloaded.db", press
        self._known = self._pending = self._backup = None
        self._takes = dict.fromkeys(AIMS, 0.1)
        self._running = self._unlocked = self._opens = False
        self._number = self._remaining = self._answered_at = self._cut_at = 0
        self.done, self.cut_in, self.took_effect, self.resumed = Counter(), Counter(), Counter(), Counter()
        self.causes = 0
        """How often the lock has had a reason to open, since the prop started."""

    @property
    def may_be_open(self):
        return any(facts and facts.get("open") in (True, _ANY) for facts in (self._known, self._pending))

    def connect(self, address):
        self._http = http.client.HTTPConnection(address, timeout=60)

    def audit(self):
        """The prop has just started. A backup shows what its disk holds."""
        state = self._call("GET", "/api/state")
        assert state["faults"] == [], state["faults"]
        seen = _facts(state) | self._stored(self._call("GET", "/api/backup"))
        assert self._call("GET", "/api/settings")["theme"]["title"] == seen["settings"][0]
        assert state["status"] != "running"
        self._unlocked &= seen["open"]
        assert seen["open"] == (seen["status"] == "solved" or self._unlocked), seen
        if self._known and seen != self._known:
            assert self._pending, _differences(seen, self._known)
            assert not (wrong := _differences(seen, self._known | self._pending)), (self._kind, wrong)
            self.took_effect[self._kind] += 1
        if self._known and seen["status"] == "playing" and seen["run"] == self._known["run"]:
            lost = self._remaining - state["remaining"]
            assert -2 <= lost <= 2 + self._cut_at - self._answered_at, lost
            self.resumed[f"module {1 + sum(module['solved'] for module in state['modules'])}"] += 1
        self._known, self._pending, self._remaining = seen, None, state["remaining"]
        self._answered_at, self._running = time.monotonic(), False
        self.causes = int(seen["open"])

    def work_until_cut(self, aim, cut):
        """Some deeds of any kind, and then more until `cut()` lands in or just after one of this kind."""
        timer = None
        with suppress(*_GONE):
            for _ in range(self._rng.randrange(12)):
                self._do(self._rng.choice(("play",) * 6 + ("settings", "backup", "restore")))
            self._get_ready_for(aim)
            timer = threading.Timer(self._rng.uniform(0, 1.2 * self._takes[aim]), cut)
            timer.start()
            while True:
                self._do(aim)
        assert timer, "the prop went away by itself"
        self._cut_at = time.monotonic()
        timer.join()
        self.cut_in[self._kind] += 1

    def summary(self):
        def listed(counts):
            return ", ".join(f"{count:,} {kind}" for kind, count in sorted(counts.items()))

        return (
            f"Answered and kept: {listed(self.done)}.\nCut short: {listed(self.cut_in)}.\n"
            f"Of those, found done at the next start: {listed(self.took_effect)}.\n"
            f"Runs came back in: {listed(self.resumed)}."
        )

    def _do(self, kind):
        self._get_ready_for(kind)
        began = time.monotonic()
        {"play": self._play, "settings": self._save, "backup": self._back_up, "restore": self._restore}[
            kind
        ]()
        self._takes[kind] = time.monotonic() - began

    def _get_ready_for(self, kind):
        if kind == "restore" and not self._backup:
            self._back_up()
            self._save()
        if kind == "restore" and self._known["status"] == "playing":
            self._command("fail", status="failed", game=_ANY)

    def _play(self):
        known, luck = self._known, self._rng.random()
        if known["status"] == "idle" and luck < 0.4:
            team, level = f"Team-{self._fresh()}", self._rng.choice(_LEVELS)
            self._command(f"set_next?team={team}&level={level}", next=(team, level))
        elif known["status"] == "idle":
            self._command("wake", status="playing", run=_ANY, game=_ANY, asleep=False, next=None)
        elif known["status"] != "playing" or luck < 0.03:
            self._command("reset", **_NO_RUN)
            self._unlocked = False
        elif not self._running:
            self._command("resume")
        elif luck > 0.8 and self._modules_left() > 1:
            self._command("solve_module", game=_ANY)
        elif luck < 0.18:
            self._command("solve", status="solved", game=_ANY, open=True)
        elif luck < 0.22:
            self._unlocked = True
            self._command("unlock", open=True)
        elif luck < 0.4:
            self._press_a_button()
        else:
            mark = self._fresh()
            self._command(f"add_time?seconds={mark / 1e6:.6f}", marks=known["marks"] | {mark})

    def _modules_left(self):
        return sum(not module["solved"] for module in self._known["game"][_GAME.index("modules")])

    def _press_a_button(self):
        """Nobody answers a press, but the command after it is stored along with it."""
        self._begin("play", status=_ANY, game=_ANY, open=_ANY)
        self._press(self._rng.choice(HALVES))
        state = self._call("POST", "/api/commands/unmute")
        assert (state["lock"] == "released") == (state["status"] == "solved" or self._unlocked), state
        self._finish(state)

    def _command(self, command, **changes):
        self._begin("play", **changes)
        self._finish(self._call("POST", f"/api/commands/{command}"))

    def _save(self):
        title, level = settings = (f"Title {self._fresh()}", self._rng.choice(_LEVELS))
        self._begin("settings", settings=settings)
        self._call(
            "PATCH", "/api/settings", json.dumps({"theme": {"title": title}, "prop": {"level": level}})
        )
        self._finish()

    def _back_up(self):
        self._begin("backup")
        stored = self._stored(backup := self._call("GET", "/api/backup"))
        assert not (wrong := _differences(stored, self._known)), wrong
        self._backup = (backup, stored)
        self._finish()

    def _restore(self):
        backup, stored = self._backup
        self._begin("restore", **_NO_RUN, next=None, **stored)
        self._call("POST", "/api/restore", backup)
        self._known |= self._pending | {"game": (None, [], None, None, None, [], [], 0, 0, 0)}
        self._finish(self._call("GET", "/api/state"))
        self._unlocked = False

    def _begin(self, kind, **changes):
        self._kind, self._pending = kind, changes
        self._opens = not self._known["open"] and changes.get("open") in (True, _ANY)
        self.causes += self._opens

    def _finish(self, state=None):
        expected = self._known | self._pending
        self._known = expected | (_facts(state) if state else {})
        assert not (wrong := _differences(self._known, expected)), (self._kind, wrong)
        if state:
            self._remaining, self._answered_at = state["remaining"], time.monotonic()
            self._running = state["status"] == "running"
        self.causes -= self._opens and not self._known["open"]
        self.done[self._kind] += 1
        self._pending = None

    def _fresh(self):
        self._number += 1
        return self._number

    def _stored(self, backup):
        with ZipFile(io.BytesIO(backup)) as archive:
            text = archive.read("config.toml").decode()
            self._copy.write_bytes(archive.read("colocube.db"))
        with closing(sqlite3.connect(self._copy)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            added = database.execute("SELECT json_extract(command, '$.seconds') FROM commands").fetchall()
        config = parse_config(text)
        marks = frozenset(round(seconds * 1e6) for (seconds,) in added if seconds)
        return {"settings": (config.theme.title, config.prop.level), "marks": marks}

    def _call(self, method, path, body=None):
        token = TOKEN if path.startswith(("/api/state", "/api/commands")) else OWNER_TOKEN
        while True:
            self._http.request(method, path, body, {"Authorization": f"Bearer {token}"})
            response = self._http.getresponse()
            data = response.read()
            if response.status != 429:
                assert response.status == 200, (path, response.status, data)
                return json.loads(data) if "json" in response.getheader("Content-Type") else data
            time.sleep(0.05)


def _facts(state):
    return {
        "status": "playing" if state["status"] in ("running", "paused") else state["status"],
        "run": state["run"],
        "game": tuple(state[name] for name in _GAME),
        "open": state["lock"] == "released",
        "asleep": state["activity"] == "asleep",
        "next": state["next"] and (state["next"]["team"], state["next"]["level"]),
    }


def _differences(seen, expected):
    return {
        name: value ^ expected[name] if name == "marks" else (value, expected[name])
        for name, value in seen.items()
        if expected[name] is not _ANY and value != expected[name]
    }
