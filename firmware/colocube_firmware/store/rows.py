"""A run's record as rows of the database, and back."""

import json
import sqlite3
from collections import Counter
from math import inf
from typing import Any, NamedTuple

from colocube_engine import Cube, NotNow, Rules, actions, events
from colocube_firmware.model.commands import Hint
from colocube_firmware.model.events import plain
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.run_record import Move, Opening, RunRecord
from colocube_firmware.store.database import Damaged

# These names are stored, so they must outlive any renaming of the classes.
ACTIONS: dict[str, type] = {
    "press": actions.Press,
    "wait": actions.Wait,
    "pause": actions.Pause,
    "resume": actions.Resume,
    "add_time": actions.AddTime,
    "set_strikes": actions.SetStrikes,
    "solve": actions.Solve,
    "fail": actions.Fail,
    "hint": Hint,
    "take_back": actions.TakeBack,
}
ACTION_NAMES = {cls: name for name, cls in ACTIONS.items()}
_PRUNED_AT_ONCE = 100

_INSERT = """
INSERT INTO runs (id, started_at, day, level, rules, seed, deal, result, closed, elapsed, remaining, strikes,
    played_cube, wrong_judgement, streak, hints, adjusted)
VALUES (:id, :started_at, :day, :level, :rules, :seed, :deal, :result, :closed, :elapsed, :remaining,
    :strikes, :played_cube, :wrong_judgement, :streak, :hints, :adjusted)
"""
_UPDATE = """
UPDATE runs SET day = :day, result = :result, closed = :closed, elapsed = :elapsed, remaining = :remaining,
    strikes = :strikes, played_cube = :played_cube, wrong_judgement = :wrong_judgement, streak = :streak,
    hints = :hints, adjusted = :adjusted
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


def read(database: sqlite3.Connection, row: sqlite3.Row) -> RunRecord:
    """Play the stored commands again. The record's clock reads 0 at its start."""
    stored = database.execute(
        "SELECT elapsed, command FROM commands WHERE run = ? ORDER BY position", (row["number"],)
    ).fetchall()
    try:
        if row["level"] not in LEVELS or not isinstance(row["id"], str) or not 0 <= row["elapsed"] < inf:
            raise ValueError("its level, id or time makes no sense")
        settings = json.loads(row["rules"])
        rules = Rules(**{**settings, "speeds": tuple(settings["speeds"])})
        deal = tuple(map(Cube.parse, row["deal"].split()))
        opening = Opening(row["id"], row["started_at"], row["day"], row["level"], rules, row["seed"], deal)
        return RunRecord.replayed(opening, tuple(Move(at, _action(json.loads(text))) for at, text in stored))
    except (ValueError, TypeError, LookupError, AttributeError, NotNow) as error:
        raise Damaged(f"run {row['number']} can't be read") from error


def _action(fields: dict[str, Any]) -> Any:
    return ACTIONS[fields.pop("command")](**fields)


def _columns(checkpoint: Checkpoint) -> dict[str, Any]:
    record = checkpoint.record
    opening, run = record.opening, record.run
    causes = Counter(e.event.cause for e in record.entries if isinstance(e.event, events.Strike))
    return {
        **opening._asdict(),
        "rules": _json(plain(opening.rules)),
        "deal": " ".join(map(str, opening.deal)),
        "result": _result(checkpoint),
        "closed": checkpoint.closed,
        "elapsed": checkpoint.elapsed,
        "remaining": checkpoint.remaining,
        "strikes": run.strikes,
        "played_cube": causes["played_cube"],
        "wrong_judgement": causes["wrong_judgement"],
        "streak": causes["streak"],
        "hints": record.hints,
        "adjusted": run.adjusted,
    }


def _result(checkpoint: Checkpoint) -> str | None:
    match checkpoint.record.entries[-1].event:
        case events.Solved(forced):
            return "forced" if forced else "solved"
        case events.Failed(cause):
            return "abandoned" if cause == "abandoned" else "failed"
    return "reset" if checkpoint.closed else None


def close_last(database: sqlite3.Connection) -> int:
    """Returns its number. It is still open only if the disk refused its last write."""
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
