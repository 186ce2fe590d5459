"""The database file: where it is, opening it, and setting a damaged one aside."""

import os
import sqlite3
from itertools import count
from pathlib import Path

from colocube_firmware.common.errors import Failure

FORMAT = 1
FILE_NAME = "colocube.db"
INSTALLED_STATE = Path("/var/lib/colocube")


class Damaged(Exception):
    """The file is readable, but what it holds makes no sense."""


class TooNew(Failure):
    pass


def default_state_dir() -> Path:
    if INSTALLED_STATE.exists():
        return INSTALLED_STATE
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "colocube"


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
    database = sqlite3.connect(address, uri=True, check_same_thread=False)
    try:
        database.row_factory = sqlite3.Row
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise TooNew(f"{path} has format {version}, from a newer Colocube; this one reads up to {FORMAT}")
        # With anything less than FULL, a power cut loses what the API has acknowledged.
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA foreign_keys = ON")
        if version == 0:
            if not create or database.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise Damaged("it is not a Colocube database")
            database.execute("PRAGMA journal_mode = WAL")
            tables = Path(__file__).with_name("schema.sql").read_text()
            database.executescript(f"BEGIN; {tables} PRAGMA user_version = {FORMAT}; COMMIT;")
    except BaseException:
        database.close()
        raise
    return database


def connect_without_writing(path: Path) -> sqlite3.Connection:
    """For a full or read-only disk, where even an ordinary reader fails, as it can't make the WAL's index."""
    log = Path(f"{path}-wal")
    manner = "vfs=unix-none" if log.exists() and log.stat().st_size else "immutable=1"
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&{manner}", uri=True)
    database.row_factory = sqlite3.Row
    database.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps that index in memory
    return database


def is_damage(error: Exception) -> bool:
    """As against a disk that is full, read-only or busy, where the file itself is sound."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # Our statements are fixed and sound, so these too mean that a table, a column or an index is spoilt.
    broken = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    undecodable = isinstance(error, sqlite3.OperationalError) and not code
    return isinstance(error, Damaged | UnicodeError | LookupError) or undecodable or code in broken


def set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-damaged-{n}.db") for n in count(1))
    target = next(name for name in names if not name.exists())
    # The file goes first: a log left behind is harmless, while the file without its log may look sound.
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{path}{suffix}")
        if part.exists():
            part.rename(f"{target}{suffix}")
    return target
