"""Past runs and the scoreboard. Each call opens the file for itself, so call it off the game's thread."""

import sqlite3
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.store import rows
from colocube_firmware.store.database import Damaged, connect, connect_without_writing, is_damage

LONGEST_TEAM = 40
COLUMNS = (
    "number", "id", "started_at", "day", "level", "team", "result", "elapsed", "remaining", "strikes",
    "played_cube", "wrong_judgement", "streak", "hints", "adjusted", "removed", "seed",
)  # fmt: skip
STRIKE_CAUSES = ("played_cube", "wrong_judgement", "streak")
RESULTS = ("solved", "forced", "failed", "abandoned", "reset")

_RANKED = "result = 'solved' AND NOT adjusted AND NOT removed"
_LARGEST_NUMBER = 2**63 - 1
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


class NoSuchRun(BadInput):
    pass


class History:
    def __init__(self, path: Path, on_damage: Callable[[Exception], None] = lambda error: None) -> None:
        self._path, self._on_damage = path, on_damage

    def runs(self, limit: int = 50, before: int | None = None) -> list[dict[str, Any]]:
        """Newest first. `before` is the lowest number on the previous page."""
        query = f"SELECT {', '.join(COLUMNS)} FROM runs WHERE number < ? ORDER BY number DESC LIMIT ?"
        with self._open() as database:
            below = _LARGEST_NUMBER if before is None else min(before, _LARGEST_NUMBER)
            return [dict(row) for row in database.execute(query, (below, limit))]

    def pages(self, size: int = 500) -> Iterator[list[dict[str, Any]]]:
        """Every run, a page at a time."""
        page = self.runs(size)
        while page:
            yield page
            page = self.runs(size, before=page[-1]["number"])

    def run(self, number: int) -> tuple[dict[str, Any], RunRecord]:
        with self._open() as database:
            row = _row(database, number)
            return {column: row[column] for column in COLUMNS}, rows.read(database, row)

    def summary(self) -> dict[str, Any]:
        """Totals over the finished runs that are kept."""
        with self._open() as database:
            tallies = database.execute("SELECT * FROM tallies WHERE runs > 0 ORDER BY minute").fetchall()
        solves = [tally for tally in tallies if tally["result"] == "solved"]
        runs, solved = sum(t["runs"] for t in tallies), sum(t["runs"] for t in solves)
        false_starts = sum(
            t["runs"] for t in tallies if t["result"] in ("reset", "forced") and not t["minute"]
        )
        minutes: dict[int, int] = {}
        for tally in solves:
            minutes[tally["minute"]] = minutes.get(tally["minute"], 0) + tally["runs"]
        return {
            "runs": runs,
            "results": {
                result: sum(t["runs"] for t in tallies if t["result"] == result) for result in RESULTS
            },
            "solve_rate": solved / (runs - false_starts) if runs > false_starts else None,
            "mean_solve_time": sum(t["elapsed"] for t in solves) / solved if solved else None,
            "solves_by_minute": [{"minute": minute, "runs": n} for minute, n in minutes.items()],
            "strike_causes": {cause: sum(t[cause] for t in tallies) for cause in STRIKE_CAUSES},
            "hints": sum(t["hints"] for t in tallies),
        }

    def scoreboard(self, day: int, limit: int = 10) -> dict[str, list[dict[str, Any]]]:
        """Each level's best times on that day. Forced, adjusted and removed runs are not ranked."""
        query = f"""SELECT number, team, elapsed, strikes, hints FROM runs
            WHERE day = ? AND level = ? AND {_RANKED} ORDER BY elapsed, number LIMIT ?"""
        with self._open() as database:
            day = min(day, _LARGEST_NUMBER)
            return {
                level: [dict(row) for row in database.execute(query, (day, level, limit))] for level in LEVELS
            }

    def name_team(self, number: int, team: str) -> None:
        """An empty name takes the old one away."""
        team = unicodedata.normalize("NFC", " ".join(team[: 10 * LONGEST_TEAM].split()))
        if len(team) > LONGEST_TEAM:
            raise BadInput(f"A team's name has at most {LONGEST_TEAM} characters.")
        if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_CONTROLS for c in team):
            raise BadInput("A team's name can't hold control characters.")
        self._set(number, "team", team or None)

    def set_removed(self, number: int, removed: bool) -> None:
        """Take a run off the scoreboard, or put it back. It stays in the history."""
        self._set(number, "removed", removed)

    def _set(self, number: int, column: str, value: object) -> None:
        with self._open() as database, database:
            _row(database, number)
            database.execute(f"UPDATE runs SET {column} = ? WHERE number = ?", (value, number))

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(self._connect()) as database:
                yield database
        except (sqlite3.Error, Damaged, UnicodeError, LookupError) as error:
            # One unreadable run is no reason to give up the others.
            if is_damage(error) and not isinstance(error, Damaged):
                self._on_damage(error)
            raise Failure(f"The history in {self._path} can't be used: {error}.") from error

    def _connect(self) -> sqlite3.Connection:
        try:
            return connect(self._path)
        except sqlite3.OperationalError as error:
            if is_damage(error) or error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise
            return connect_without_writing(self._path)


def _row(database: sqlite3.Connection, number: int) -> sqlite3.Row:
    query = "SELECT * FROM runs WHERE number = ?"
    row: sqlite3.Row | None = database.execute(query, (max(0, min(number, _LARGEST_NUMBER)),)).fetchone()
    if row is None:
        raise NoSuchRun(f"There is no run {number}.")
    return row
