"""A run's record as rows of the database, and back."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from colocube_engine import Cube, NotNow, Rules, actions, events
from colocube_engine.cubes import ANY_NUMBER
from colocube_engine.modules import module_named
from colocube_firmware.model.commands import Hint, Unlock
from colocube_firmware.model.events import plain
from colocube_firmware.model.run_record import Move, Opening, RunRecord
from colocube_firmware.store.columns import spoilt
from colocube_firmware.store.database import Unreadable, is_malformed

# These names are stored, so they must outlive any renaming of the classes.
ACTIONS: dict[str, type] = {
    "press": actions.Press,
    "wait": actions.Wait,
    "pause": actions.Pause,
    "resume": actions.Resume,
    "add_time": actions.AddTime,
    "set_strikes": actions.SetStrikes,
    "forgive": actions.Forgive,
    "solve": actions.Solve,
    "solve_module": actions.SolveModule,
    "fail": actions.Fail,
    "hint": Hint,
    "unlock": Unlock,
    "take_back": actions.TakeBack,
    "follow_clock": actions.FollowClock,
    "revive": actions.Revive,
}
ACTION_NAMES = {cls: name for name, cls in ACTIONS.items()}
_PRUNED_AT_ONCE = 100
_NONSENSE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, NotNow)

_INSERT = """
INSERT INTO runs (id, started_at, day, level, rules, seed, deal, team, result, closed, elapsed, remaining,
    strikes, hints, adjusted, unranked, language)
VALUES (:id, :started_at, :day, :level, :rules, :seed, :deal, :team, :result, :closed, :elapsed, :remaining,
    :strikes, :hints, :adjusted, :unranked, :language)
"""
# A solve is judged once, so one that an earlier release ranked keeps its rank.
_UPDATE = """
UPDATE runs SET day = :day, result = :result, closed = :closed, elapsed = :elapsed, remaining = :remaining,
    strikes = :strikes, hints = :hints,
    adjusted = CASE result WHEN 'solved' THEN adjusted ELSE :adjusted END,
    unranked = CASE result WHEN 'solved' THEN unranked ELSE :unranked END
WHERE id = :id
"""


class Checkpoint(NamedTuple):
    record: RunRecord
    elapsed: float
    remaining: int
    closed: bool
    """Whether the prop has moved on from this run."""


def write(database: sqlite3.Connection, checkpoint: Checkpoint, keep: int) -> None:
    """Bring a run's rows up to date. Writing the same checkpoint again changes nothing."""
    record, columns = checkpoint.record, _columns(checkpoint)
    if not database.execute(_UPDATE, columns).rowcount:
        _make_room(database, keep)
        database.execute(_INSERT, columns)
    number, moves, entries = database.execute(
        """SELECT number,
            (SELECT coalesce(max(position), 0) FROM commands WHERE run = number),
            (SELECT coalesce(max(position), 0) FROM events WHERE run = number)
        FROM runs WHERE id = :id""",
        columns,
    ).fetchone()
    for position, (elapsed, action) in enumerate(record.moves[moves:], moves + 1):
        command = _json({"command": ACTION_NAMES[type(action)], **plain(action)})
        database.execute("INSERT INTO commands VALUES (?, ?, ?, ?)", (number, position, elapsed, command))
    for position, entry in enumerate(record.entries[entries:], entries + 1):
        database.execute("INSERT INTO events VALUES (?, ?, ?)", (number, position, _json(entry.json())))
    if len(record.entries) > entries:
        _write_modules(database, number, record)


def _write_modules(database: sqlite3.Connection, number: int, record: RunRecord) -> None:
    causes = Counter((e.module, e.event.cause) for e in record.entries if isinstance(e.event, events.Strike))
    database.execute("INSERT INTO tally VALUES (-1, ?)", (number,))
    database.executemany(
        "REPLACE INTO modules VALUES (?, ?, ?, ?, ?)", [(number, *m) for m in _modules(record)]
    )
    database.executemany(
        "REPLACE INTO strikes VALUES (?, ?, ?, ?)", [(number, *c, n) for c, n in causes.items()]
    )
    database.execute("INSERT INTO tally VALUES (1, ?)", (number,))


def _modules(record: RunRecord) -> Iterator[tuple[int, str, str, float]]:
    began = 0.0
    for place, name in enumerate(record.run.rules.modules):
        if place >= len(record.solved):
            yield place, name, "unsolved" if place == record.run.place else "unreached", 0.0
            continue
        elapsed, forced = record.solved[place]
        yield (place, name, "forced", 0.0) if forced else (place, name, "solved", elapsed - began)
        began = elapsed


def read(database: sqlite3.Connection, number: int) -> tuple[sqlite3.Row, RunRecord]:
    """A run's row, and its stored commands played again on a clock that reads 0 at its start."""
    try:
        row = database.execute("SELECT * FROM runs WHERE number = ?", (number,)).fetchone()
        query = "SELECT elapsed, command FROM commands WHERE run = ? ORDER BY position"
        stored = database.execute(query, (number,)).fetchall()
    except sqlite3.DatabaseError as error:
        if is_malformed(error):
            raise Unreadable(number) from error
        raise
    if row is None or spoilt(dict(row)) or any(spoilt({"elapsed": at}) for at, _ in stored):
        raise Unreadable(number)
    try:
        moves = tuple(Move(at, _action(json.loads(text))) for at, text in stored)
        return row, RunRecord.replayed(_opening(row), moves)
    except _NONSENSE as error:
        raise Unreadable(number) from error


@lru_cache(maxsize=256)  # most runs share these
def can_open(rules: str, deal: str) -> bool:
    """Whether this release knows all that a run began with."""
    try:
        _deal(deal)
        return all(map(module_named, _rules(json.loads(rules)).modules))
    except _NONSENSE:
        return False


def _opening(row: sqlite3.Row) -> Opening:
    cells = {name: cell for name, cell in dict(row).items() if name in Opening._fields}
    cells["rules"] = _rules(json.loads(row["rules"]))
    cells["deal"], given = _deal(row["deal"])
    return Opening(**cells, given=given)


def _deal(text: str) -> tuple[tuple[Cube, ...], tuple[str, ...]]:
    cubes, *given = text.split("\n")
    return tuple(Cube.parse(cube, ANY_NUMBER) for cube in cubes.split()), tuple(given)


def _rules(fields: dict[str, Any]) -> Any:
    if puzzle := fields.pop("puzzle", None):  # format 2 names its one module so
        fields["modules"] = [{"colocuber": "uncolored"}.get(puzzle, puzzle)]
    return _built(Rules, fields)


def _action(fields: dict[str, Any]) -> Any:
    return _built(ACTIONS[fields.pop("command")], fields)


def _built(cls: type, fields: dict[str, Any]) -> Any:
    """A field that was added since takes its default. One that is unknown may have mattered, so it raises."""
    for name, value in fields.items():
        kind = _kinds(cls)[name]
        if (get_origin(kind) is Literal and value not in get_args(kind)) or (
            kind is int and not isinstance(value, int)
        ):
            raise ValueError(f"{name} can't be {value!r}")
    return cls(**{name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()})


@cache
def _kinds(cls: type) -> dict[str, Any]:
    return get_type_hints(cls)


def _columns(checkpoint: Checkpoint) -> dict[str, Any]:
    record = checkpoint.record
    opening, run = record.opening, record.run
    return {
        **opening._asdict(),
        "rules": _json(plain(opening.rules)),
        "deal": "\n".join((" ".join(map(str, opening.deal)), *opening.given)),
        "result": _result(checkpoint),
        "closed": checkpoint.closed,
        "elapsed": checkpoint.elapsed,
        "remaining": checkpoint.remaining,
        "strikes": run.strikes,
        "hints": record.hints,
        "adjusted": run.adjusted,
        "unranked": record.unranked,
    }


def _result(checkpoint: Checkpoint) -> str | None:
    match checkpoint.record.ending:
        case events.Solved(forced):
            return "forced" if forced else "solved"
        case events.Failed(cause):
            return "abandoned" if cause == "abandoned" else "failed"
    return "reset" if checkpoint.closed else None


def read_memory(database: sqlite3.Connection) -> dict[str, Any]:
    memory = {}
    for key, value in database.execute("SELECT * FROM memory").fetchall():
        with suppress(ValueError, TypeError):  # it costs only itself
            memory[str(key)] = json.loads(value)
    return memory


def close_last(database: sqlite3.Connection) -> int:
    """Returns its number. It is still open only if the disk refused its last write, or it can't be read."""
    last: int = database.execute("SELECT coalesce(max(number), 0) FROM runs").fetchone()[0]
    closing = "UPDATE runs SET closed = 1, result = coalesce(result, 'reset') WHERE number = ? AND NOT closed"
    database.execute(closing, (last,))
    return last


def _make_room(database: sqlite3.Connection, keep: int) -> None:
    last = close_last(database)
    oldest = "SELECT number FROM runs WHERE number <= ? ORDER BY number LIMIT ?"
    database.execute(f"DELETE FROM runs WHERE number IN ({oldest})", (last + 1 - keep, _PRUNED_AT_ONCE))


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
