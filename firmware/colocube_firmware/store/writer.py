"""The thread that writes to the disk. Whatever the disk does, it reports and carries on."""

import fcntl
import json
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from colocube_firmware.common.errors import Failure
from colocube_firmware.store import rows
from colocube_firmware.store.database import (
    FILE_NAME,
    FORMAT,
    Damaged,
    TooNew,
    connect,
    connect_without_writing,
    is_damage,
    set_aside,
)
from colocube_firmware.store.reserve import Reserve
from colocube_firmware.store.rows import Checkpoint

MOST_UNSAVED_RUNS = 200
MOST_WAITING = 1000
RETRY_SECONDS = 5.0

Job = Callable[[sqlite3.Connection], None]


class AlreadyRunning(Failure):
    pass


class Writer:
    def __init__(self, directory: Path, keep: int, report: Callable[[str, str | None], None]) -> None:
        """Reads what the prop needs to pick up again. `report` is called from either thread."""
        self.path = directory.absolute() / FILE_NAME
        self.memory: dict[str, Any] = {}
        self.unfinished: Checkpoint | None = None
        self._keep, self._report = keep, report
        self._claim: int | None = None
        self._database: sqlite3.Connection | None = None
        self._reserve = Reserve(self.path.parent)
        self._fault: str | None = None
        self._failing = False
        self._damage: Exception | None = None
        self._closing = False
        # Keyed, so that a stalled disk costs one checkpoint a run and not one a second.
        self._runs: dict[str, Checkpoint] = {}
        self._memories: dict[str, Any] = {}
        self._callbacks: list[Callable[[bool], None]] = []
        self._work = threading.Condition()
        self._loaded = False
        self._stale = self._reserve.marked
        trouble = self._guarded(self._boot)
        self.trusted = not (self._stale or self._fault)
        if trouble and not self._loaded and not isinstance(trouble, TooNew):
            with suppress(Exception), closing(connect_without_writing(self.path)) as database:
                self._load(database)
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    def submit(
        self, checkpoints: list[Checkpoint], memories: dict[str, Any], callbacks: list[Callable[[bool], None]]
    ) -> None:
        with self._work:
            self._runs.update((c.record.opening.id, c) for c in checkpoints)
            self._memories.update(memories)
            self._callbacks += callbacks
            while len(self._runs) > MOST_UNSAVED_RUNS:
                del self._runs[next(iter(self._runs))]
            del self._callbacks[:-MOST_WAITING]  # those callers gave up long ago
            self._work.notify()

    def flush(self, timeout: float = 10.0) -> bool:
        """Wait for what has been submitted, and say whether it is on the disk. Not for the loop's thread."""
        outcome: list[bool] = []
        done = threading.Event()
        self.submit([], {}, [outcome.append, lambda _: done.set()])
        return done.wait(timeout) and outcome[0]

    def found_damage(self, error: Exception) -> None:
        """A reader met damage in a part of the file that writing doesn't touch."""
        with self._work:
            self._damage = error
            self._work.notify()

    def close(self) -> None:
        with self._work:
            self._closing = True
            self._work.notify()
        self._thread.join(timeout=5)

    def _run(self) -> None:
        last_round = False
        while not last_round:
            with self._work:
                self._work.wait_for(self._is_wanted, RETRY_SECONDS if self._fault else None)
                callbacks, self._callbacks, last_round = self._callbacks, [], self._closing
            self._guarded(self._write)
            for callback in callbacks:
                callback(not self._failing)
        self._disconnect()
        if self._claim is not None:
            os.close(self._claim)

    def _is_wanted(self) -> bool:
        news = self._runs or self._memories or self._damage
        return bool(self._callbacks or self._closing or (news and not self._failing))

    def _guarded(self, job: Job) -> Exception | None:
        trouble = self._attempt(job)
        if trouble and not self._failing:
            if isinstance(trouble, AlreadyRunning):
                raise trouble
            self._reserve.give_up()
            trouble = self._attempt(job)
        fault = None
        try:
            if not trouble and not self._reserve.renew():
                fault = f"The disk is full, so runs will soon not be saved in {self.path.parent}."
        except OSError as error:
            trouble = error
        if trouble:
            cause = getattr(trouble, "strerror", None) or trouble
            fault = f"Runs can't be saved in {self.path.parent}: {cause}."
        self._failing = trouble is not None
        if fault != self._fault:
            self._fault = fault
            self._report("storage", fault and f"{fault} The prop plays on.")
        return trouble

    def _attempt(self, job: Job) -> Exception | None:
        try:
            try:
                damage, self._damage = self._damage, None
                if damage:
                    raise Damaged(damage)
                job(self._connection())
            except Exception as error:
                if not is_damage(error):
                    raise
                self._start_afresh(error)
                job(self._connection())
        except Exception as error:  # whatever it is, it must show as a fault and not end the thread
            self._disconnect()
            return error
        return None

    def _boot(self, database: sqlite3.Connection) -> None:
        if not self._loaded:
            self._load(database)
        with database:
            if self._stale:
                database.execute("DELETE FROM memory WHERE key = 'lock_open'")
            _prove_writable(database)

    def _load(self, database: sqlite3.Connection) -> None:
        try:
            memory = {key: json.loads(value) for key, value in database.execute("SELECT * FROM memory")}
        except (ValueError, TypeError) as error:
            raise Damaged("its memory can't be read") from error
        last = database.execute("SELECT * FROM runs ORDER BY number DESC LIMIT 1").fetchone()
        if last and not last["closed"]:
            record = rows.read(database, last)
            self.unfinished = Checkpoint(record, last["elapsed"], last["remaining"], closed=False)
        self.memory, self._loaded = memory, True

    def _write(self, database: sqlite3.Connection) -> None:
        with self._work:
            runs, memories = dict(self._runs), dict(self._memories)
        with database:
            if self._failing:
                _prove_writable(database)
            if not self._loaded:
                # The prop booted idle without it, so what the file says is on the prop no longer is.
                rows.close_last(database)
                database.execute("DELETE FROM memory WHERE key IN ('lock_open', 'guest')")
            for checkpoint in runs.values():
                rows.write(database, checkpoint, self._keep)
            for key, value in memories.items():
                database.execute("INSERT OR REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value)))
        self._loaded = True
        self.memory.update(memories)
        if runs:
            last = runs[next(reversed(runs))]
            self.unfinished = None if last.closed else last
        with self._work:
            self._runs = {key: c for key, c in self._runs.items() if runs.get(key) is not c}
            self._memories = {
                k: v for k, v in self._memories.items() if k not in memories or memories[k] is not v
            }

    def _start_afresh(self, error: Exception) -> None:
        self._disconnect()
        kept = set_aside(self.path)
        self._report(
            "database", f"The history was damaged ({error}). It is kept as {kept}; a new one begins."
        )
        with self._work:
            # The run on the prop and the memories are sound, so they go into the new file.
            current = {self.unfinished.record.opening.id: self.unfinished} if self.unfinished else {}
            self._runs, self._memories = current | self._runs, self.memory | self._memories

    def _connection(self) -> sqlite3.Connection:
        if self._claim is None:
            self._claim = _claim(self.path.parent)
        if self._database is None:
            self._database = connect(self.path, create=True)
        return self._database

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None


def _prove_writable(database: sqlite3.Connection) -> None:
    """Changes nothing, but goes all the way to the disk, as an empty transaction would not."""
    database.execute(f"PRAGMA user_version = {FORMAT}")


def _claim(directory: Path) -> int:
    """Lock the directory itself, which works on a read-only disk and leaves nothing stale after a crash."""
    directory.mkdir(parents=True, exist_ok=True)
    try:
        descriptor = os.open(directory, os.O_RDONLY)
    except PermissionError:
        raise AlreadyRunning(
            f"{directory} belongs to another user, whose Colocube may be running. Use sudo, or give this one "
            "its own --state-dir."
        ) from None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise AlreadyRunning(
            f"Another Colocube is already running on {directory}. Stop it first "
            "(sudo systemctl stop colocube), or give this one its own --state-dir."
        ) from None
    return descriptor
