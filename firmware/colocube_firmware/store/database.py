"""The database file: where it is, opening it, and setting a damaged one aside."""

import os
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from colocube_firmware.common.errors import Failure
from colocube_firmware.store.migration import FORMAT, migrate, read_as_today

FILE_NAME = "colocube.db"
INSTALLED_STATE = Path("/var/lib/colocube")
Opener = Callable[[Path], sqlite3.Connection]
SWAPPING = threading.Lock()
"""Held while a restore moves the files, and while a reader opens them: it must not pair old with new."""


class Damaged(Exception):
    """The file is readable, but what it holds makes no sense."""


class Unreadable(Failure):
    """One run's rows make no sense, which is no reason to give up the others."""

    def __init__(self, number: int) -> None:
        super().__init__(f"Run {number} is damaged, and can't be read. The other runs are kept.")


class TooNew(Failure):
    pass


def default_state_dir() -> Path:
    if INSTALLED_STATE.exists():
        return INSTALLED_STATE
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "colocube"


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    """Only the writer passes `create`, which also migrates a file of an older format."""
    with _opening(path, f"mode={'rwc' if create else 'rw'}") as database:
        version = _version(database, path, may_be_new=create)
        # With anything less than FULL, a power cut loses what the API has acknowledged.
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA foreign_keys = ON")
        if create and version < FORMAT:
            migrate(database, path, version)
        else:
            read_as_today(database, version)
    return database


def connect_to_read(path: Path) -> sqlite3.Connection:
    """With "rw", SQLite would move a log that it finds into the file; with "ro", leave a new log behind."""
    with _opening(path, "mode=ro" if log_of(path).exists() else "mode=rw") as database:
        read_as_today(database, _version(database, path))
    return database


def connect_without_writing(path: Path) -> sqlite3.Connection:
    """For a full or read-only disk, where even an ordinary reader fails, as it can't make the WAL's index."""
    log, no_locks = log_of(path), "vfs=win32-none" if sys.platform == "win32" else "vfs=unix-none"
    manner = no_locks if log.exists() and log.stat().st_size else "immutable=1"
    with _opening(path, f"mode=ro&{manner}") as database:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps that index in memory
        read_as_today(database, _version(database, path))
    return database


def connect_somehow(path: Path, opener: Opener = connect_to_read) -> sqlite3.Connection:
    """For any thread but the writer's. On a full or read-only disk it can still read."""
    with SWAPPING:
        try:
            return opener(path)
        except sqlite3.OperationalError as error:
            if is_damage(error) or error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise
            return connect_without_writing(path)


@contextmanager
def _opening(path: Path, manner: str) -> Iterator[sqlite3.Connection]:
    """Closes it only on an error."""
    database = sqlite3.connect(f"{path.absolute().as_uri()}?{manner}", uri=True, check_same_thread=False)
    database.row_factory = sqlite3.Row
    database.text_factory = lambda data: data.decode(errors="replace")  # or one bad cell fails a whole query
    try:
        yield database
    except BaseException:
        database.close()
        raise


def _version(database: sqlite3.Connection, path: Path, may_be_new: bool = False) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise TooNew(f"{path} has format {version}, from a newer Colocube; this one reads up to {FORMAT}")
    if version < 1 and (
        version or not may_be_new or database.execute("SELECT 1 FROM sqlite_master").fetchone()
    ):
        raise Damaged("it is not a Colocube database")
    return version


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def drop_log(path: Path) -> None:
    """For when the file that it belonged to is gone: it would spoil any other."""
    for suffix in ("-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def is_malformed(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT


def is_damage(error: Exception) -> bool:
    """As against a disk that is full, read-only or busy, where the file itself is sound."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # Our statements are fixed and sound, so these too mean that a table, a column or an index is spoilt.
    broken = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return isinstance(error, Damaged | UnicodeError | LookupError) or code in broken


def set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-damaged-{n}.db") for n in count(1))
    target = next(name for name in names if not name.exists())
    # The file goes first: a log left behind is harmless, while the file without its log may look sound.
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{path}{suffix}")
        if part.exists():
            part.rename(f"{target}{suffix}")
    return target
