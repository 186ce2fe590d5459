"""Past runs and the scoreboard. Each call opens the file for itself, so call it off the game's thread."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.common.words import Text
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.model.teams import checked_team
from colocube_firmware.store import rows
from colocube_firmware.store.columns import COLUMNS, LISTED_CAUSES, RESULTS, spoilt
from colocube_firmware.store.database import (
    Damaged,
    Opener,
    Unreadable,
    connect,
    connect_somehow,
    connect_to_read,
    is_damage,
    is_malformed,
)

_SHOWN = "result = 'solved' AND NOT removed"
_RANKED = "NOT adjusted AND NOT guessed AND unranked IS NULL"
_FROM_ROWS = {
    **{
        cause: f"SELECT coalesce(sum(count), 0) FROM strikes WHERE run = number AND cause = '{cause}'"
        for cause in LISTED_CAUSES
    },
    "modules": "SELECT group_concat(name, ' ') FROM modules WHERE run = number",
    "modules_solved": """SELECT count(*) FROM modules
        WHERE run = number AND modules.result IN ('solved', 'forced')""",
    "strike_causes": """SELECT coalesce(group_concat(module || ' ' || cause || ' ' || count, ', '), '')
        FROM strikes WHERE run = number""",
}
_CELLS = (f"({_FROM_ROWS[name]}) AS {name}" if name in _FROM_ROWS else name for name in COLUMNS)
_LISTED = f"SELECT {', '.join(_CELLS)}, rules, deal FROM runs"
_FAILED_AS_A_TEST = """SELECT count(*) FROM runs WHERE result = 'failed' AND elapsed < 60 AND (
    SELECT event FROM events WHERE run = number AND event LIKE '{"type":"failed"%' ORDER BY position DESC
) LIKE '%"cause":"operator"%'"""
_OF_A_SOLVE = ("number", "level", "team", "elapsed", "strikes", "hints", "unranked")
_LARGEST_NUMBER = 2**63 - 1


class NoSuchRun(BadInput):
    pass


class History:
    def __init__(self, path: Path, on_damage: Callable[[Exception], None] = lambda error: None) -> None:
        self.path, self._on_damage = path, on_damage

    def runs(self, limit: int = 50, before: int | None = None) -> list[dict[str, Any]]:
        """Newest first. `before` is the lowest number on the previous page.

        A damaged run has None for each cell that is lost, and a sentence under "problem".
        """
        page = "WHERE number < ? ORDER BY number DESC LIMIT ?"
        bounds = (_LARGEST_NUMBER if before is None else min(before, _LARGEST_NUMBER), limit)
        with self._open() as database:
            try:
                return [_listed(dict(row)) for row in database.execute(f"{_LISTED} {page}", bounds)]
            except sqlite3.DatabaseError as error:
                if not is_malformed(error):
                    raise
            numbers = database.execute(f"SELECT number FROM runs {page}", bounds).fetchall()
            return [_listed_alone(database, number) for (number,) in numbers]

    def pages(self, size: int = 500) -> Iterator[list[dict[str, Any]]]:
        """Every run, a page at a time."""
        page = self.runs(size)
        while page:
            yield page
            lowest = min(run["number"] for run in page)
            page = self.runs(size, before=lowest)
            page = [run for run in page if run["number"] < lowest]  # a damaged number can be out of order

    def run(self, number: int) -> tuple[dict[str, Any], RunRecord]:
        with self._open() as database:
            _require(database, number)
            _, record = rows.read(database, number)
            return _listed_alone(database, number), record

    def summary(self) -> dict[str, Any]:
        """Totals over the finished runs that are kept."""
        with self._open() as database:
            tallies = _sound(database.execute("SELECT * FROM tallies WHERE runs > 0 ORDER BY minute"))
            modules = database.execute("SELECT * FROM module_tallies WHERE runs > 0").fetchall()
            strikes = database.execute("SELECT * FROM strike_tallies WHERE count > 0").fetchall()
            false_starts = _failed_as_a_test(database)
        solves = [tally for tally in tallies if tally["result"] == "solved"]
        runs, solved = sum(t["runs"] for t in tallies), sum(t["runs"] for t in solves)
        false_starts += sum(
            t["runs"] for t in tallies if t["result"] in ("reset", "forced") and not t["minute"]
        )
        minutes: dict[int, int] = {}
        for tally in solves:
            minutes[tally["minute"]] = minutes.get(tally["minute"], 0) + tally["runs"]
        causes = Counter(dict.fromkeys(LISTED_CAUSES[:3], 0))
        for _, cause, count in strikes:
            causes[cause] += count
        return {
            "runs": runs,
            "results": {
                result: sum(t["runs"] for t in tallies if t["result"] == result) for result in RESULTS
            },
            "solve_rate": solved / (runs - false_starts) if runs > false_starts else None,
            "solve_rate_runs": runs - false_starts,
            "mean_solve_time": sum(t["elapsed"] for t in solves) / solved if solved else None,
            "solves_by_minute": [{"minute": minute, "runs": n} for minute, n in minutes.items()],
            "strike_causes": dict(causes),
            "modules": {name: _module_summary(name, modules, strikes) for name, *_ in modules},
            "hints": sum(t["hints"] for t in tallies),
        }

    def scoreboard(self, day: int, limit: int = 10) -> dict[str, list[dict[str, Any]]]:
        """Each level's best ranked times on that day."""
        query = f"""SELECT number, team, elapsed, strikes, hints FROM runs
            WHERE day = ? AND level = ? AND {_SHOWN} AND {_RANKED} ORDER BY elapsed, number LIMIT ?"""
        with self._open() as database:
            day = min(day, _LARGEST_NUMBER)
            return {level: _sound(database.execute(query, (day, level, limit))) for level in LEVELS}

    def other_solves(self, day: int, limit: int = 200) -> list[dict[str, Any]]:
        """That day's solves that are not ranked, newest first. Forced and removed ones are left out."""
        query = f"{_LISTED} WHERE day = ? AND {_SHOWN} AND NOT ({_RANKED}) ORDER BY number DESC LIMIT ?"
        with self._open() as database:
            runs = map(_with_reason, _sound(database.execute(query, (min(day, _LARGEST_NUMBER), limit))))
        return [{name: run[name] for name in _OF_A_SOLVE} for run in runs]

    def name_team(self, number: int, team: str) -> None:
        """An empty name takes the old one away."""
        self._set(number, "team", checked_team(team))

    def set_removed(self, number: int, removed: bool) -> None:
        """Take a run off the scoreboard, or put it back. It stays in the history."""
        self._set(number, "removed", removed)

    def _set(self, number: int, column: str, value: object) -> None:
        with self._open(connect) as database, database:
            _require(database, number)
            database.execute(f"UPDATE main.runs SET {column} = ? WHERE number = ?", (value, number))

    @contextmanager
    def _open(self, opener: Opener = connect_to_read) -> Iterator[sqlite3.Connection]:
        try:
            with closing(connect_somehow(self.path, opener)) as database:
                yield database
        except (sqlite3.Error, Damaged, UnicodeError, LookupError) as error:
            # A file that is empty may be one that the writer is just making.
            if is_damage(error) and not isinstance(error, Damaged):
                self._on_damage(error)
            raise Failure(
                Text("The history in {path} can't be used: {error}.", path=self.path, error=error)
            ) from error


def _failed_as_a_test(database: sqlite3.Connection) -> int:
    """The tallies don't say why a run failed. Damage to the runs must not cost the totals."""
    try:
        return int(database.execute(_FAILED_AS_A_TEST).fetchone()[0])
    except sqlite3.DatabaseError as error:
        if not is_malformed(error):
            raise
        return 0


def _module_summary(name: str, tallies: list[sqlite3.Row], strikes: list[sqlite3.Row]) -> dict[str, Any]:
    own = {tally["result"]: tally for tally in tallies if tally["name"] == name}
    solved = own.get("solved")
    return {
        "played": sum(tally["runs"] for result, tally in own.items() if result != "unreached"),
        "solved": solved["runs"] if solved else 0,
        "mean_solve_time": solved["seconds"] / solved["runs"] if solved else None,
        "strike_causes": {cause: count for module, cause, count in strikes if module == name},
    }


def _require(database: sqlite3.Connection, number: int) -> None:
    query = "SELECT 1 FROM runs WHERE number = ?"
    if not database.execute(query, (max(0, min(number, _LARGEST_NUMBER)),)).fetchone():
        raise NoSuchRun(Text("There is no run {number}.", number=number))


def _sound(found: Iterable[sqlite3.Row]) -> list[dict[str, Any]]:
    return [cells for cells in map(dict, found) if not spoilt(cells)]


def _listed(run: dict[str, Any]) -> dict[str, Any]:
    opens = rows.can_open(run.pop("rules", None), run.pop("deal", None))
    if (lost := spoilt(run)) or not opens:
        run |= dict.fromkeys(lost) | {"problem": str(Unreadable(run["number"]))}
    return _with_reason(run)


def _with_reason(run: dict[str, Any]) -> dict[str, Any]:
    """Before format 3, a run had a flag for each reason not to rank it."""
    flagged = next((flag for flag in ("adjusted", "guessed") if run[flag]), None)
    return run | {"unranked": run["unranked"] or flagged}


def _listed_alone(database: sqlite3.Connection, number: int) -> dict[str, Any]:
    row = None
    with suppress(sqlite3.DatabaseError):
        row = database.execute(f"{_LISTED} WHERE number = ?", (number,)).fetchone()
    return _listed(dict(row) if row else dict.fromkeys(COLUMNS) | {"number": number})
