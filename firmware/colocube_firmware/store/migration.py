"""The file's formats: taking an older one up to today's, or reading it as it is."""

import sqlite3
from contextlib import closing
from pathlib import Path

from colocube_firmware.common.disk import sync

FORMAT = 3

_NEW_COLUMNS = {
    1: "0 AS wrong_press, 0 AS guessed, NULL AS unranked, NULL AS language",
    2: "NULL AS unranked, NULL AS language",
}
_STEPS = {1: ("1",), 2: ("2",), 3: ("2-as-rows", "3")}


def old_copy(path: Path, version: int) -> Path:
    """Where the file is kept as it was before its migration, for an older release to go back to."""
    return path.with_name(f"{path.stem}-format-{version}.db")


def migrate(database: sqlite3.Connection, path: Path, version: int) -> None:
    """In one transaction. Version 0 is a new, empty file."""
    if version:
        _copy(database, old_copy(path, version))
    else:
        database.execute("PRAGMA journal_mode = WAL")
    upgrade(database, version)


def upgrade(database: sqlite3.Connection, version: int) -> None:
    steps = "".join(_script(name) for n in range(version + 1, FORMAT + 1) for name in _STEPS[n])
    database.executescript(
        f"PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE; {steps} PRAGMA user_version = {FORMAT}; COMMIT;"
    )


def read_as_today(database: sqlite3.Connection, version: int) -> None:
    """The views are the connection's own, so the file does not change."""
    if version in _NEW_COLUMNS:
        runs = f"CREATE TEMP VIEW runs AS SELECT *, {_NEW_COLUMNS[version]} FROM main.runs;"
        database.executescript(f"PRAGMA temp_store = MEMORY; {runs} {_script('2-as-rows')}")


def _script(name: str) -> str:
    return (Path(__file__).with_name("formats") / f"{name}.sql").read_text(encoding="utf-8")


def _copy(database: sqlite3.Connection, target: Path) -> None:
    """It gets its name only once it is whole and on the disk."""
    part = target.with_suffix(".part")
    part.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(part)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("PRAGMA synchronous = FULL")
            database.backup(copy)
        for suffix in ("-wal", "-shm"):  # an earlier copy's log would spoil this one
            Path(f"{target}{suffix}").unlink(missing_ok=True)
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)
    sync(target.parent)
