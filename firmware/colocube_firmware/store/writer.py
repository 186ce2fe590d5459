"""The thread that writes to the disk. Whatever the disk does, it reports and carries on."""

import json
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from colocube_firmware.common.words import Text, sentences
from colocube_firmware.store import rows, swap
from colocube_firmware.store.claim import AlreadyRunning, claim
from colocube_firmware.store.database import (
    FILE_NAME,
    Damaged,
    TooNew,
    Unreadable,
    connect,
    connect_without_writing,
    drop_log,
    is_damage,
    log_of,
    set_aside,
)
from colocube_firmware.store.migration import FORMAT
from colocube_firmware.store.reserve import Reserve
from colocube_firmware.store.rows import Checkpoint
from colocube_firmware.store.watch import Watch

MOST_UNSAVED_RUNS = 200
MOST_WAITING = 1000
RETRY_SECONDS = 5.0
WAIT_SECONDS = 5.0
"""Also how often an idle prop looks whether its file is still there."""

Job = Callable[[sqlite3.Connection], None]

_LOSSES = {
    "deleted": Text("{path} was deleted while in use. The game is saved there afresh."),
    "replaced": Text("{path} was replaced while in use. The game is saved there afresh."),
}


class Writer:
    def __init__(self, directory: Path, keep: int, report: Callable[[str, str | None], None]) -> None:
        """Reads what the prop needs to pick up again. `report` is called from either thread."""
        self.path = directory.absolute() / FILE_NAME
        self.memory: dict[str, Any] = {}
        self.unfinished: Checkpoint | None = None
        self.keep, self._report = keep, report
        self._release: Callable[[], None] | None = None
        self._file, self._log = Watch(self.path), Watch(log_of(self.path))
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
        # While a restore is due: what was still to be written to the history that it replaces.
        self._parting: tuple[dict[str, Checkpoint], dict[str, Any]] | None = None
        self._booting = True
        self._work = threading.Condition()
        self._loaded = self._lost_run = False
        self._stale = self._reserve.marked
        trouble = self._guarded(self._boot)
        if isinstance(trouble, AlreadyRunning):
            raise trouble
        self.trusted = not (self._stale or self._fault)
        if trouble and not self._loaded and not isinstance(trouble, TooNew) and not swap.is_due(directory):
            with suppress(Exception), closing(connect_without_writing(self.path)) as database:
                self._load(database)
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    @property
    def was_solved(self) -> bool:
        return self.unfinished is not None and self.unfinished.record.run.status == "solved"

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

    def take_restored(self) -> None:
        """Swap in the files of a committed restore. All that is submitted from now on goes into them."""
        with self._work:
            self._parting, self._runs, self._memories = (self._runs, self._memories), {}, {}
            self._work.notify()

    def flush(self) -> bool:
        """Wait for what has been submitted, and say whether it is on the disk. Not for the loop's thread."""
        outcome: list[bool] = []
        done = threading.Event()
        self.submit([], {}, [outcome.append, lambda _: done.set()])
        return done.wait(WAIT_SECONDS) and outcome[0]

    def found_damage(self, error: Exception) -> None:
        """A reader met damage in a part of the file that writing doesn't touch."""
        with self._work:
            self._damage = error
            self._work.notify()

    def close(self) -> None:
        with self._work:
            self._closing = True
            self._work.notify()
        self._thread.join(WAIT_SECONDS)

    def _run(self) -> None:
        last_round = False
        while not last_round:
            with self._work:
                self._work.wait_for(self._is_wanted, RETRY_SECONDS)
                callbacks, self._callbacks, last_round = self._callbacks, [], self._closing
            self._guarded(self._write)
            for callback in callbacks:
                callback(not self._failing)
        self._disconnect()
        self._let_go()

    def _is_wanted(self) -> bool:
        news = self._runs or self._memories or self._damage or self._parting
        return bool(self._callbacks or self._closing or (news and not self._failing))

    def _guarded(self, job: Job) -> Exception | None:
        trouble = self._attempt(job)
        if trouble and self._release and not self._failing:
            self._reserve.give_up()
            trouble = self._attempt(job)
        fault = None
        try:
            if not trouble and not self._reserve.renew():
                fault = Text(
                    "The disk is full, so runs will soon not be saved in {folder}.", folder=self.path.parent
                )
        except OSError as error:
            trouble = error
        if trouble:
            cause = getattr(trouble, "strerror", None) or trouble
            fault = Text("Runs can't be saved in {folder}: {cause}.", folder=self.path.parent, cause=cause)
        self._failing = trouble is not None
        if fault != self._fault:
            self._fault = fault
            self._report("storage", fault and sentences(fault, Text("The prop plays on.")))
        return trouble

    def _attempt(self, job: Job) -> Exception | None:
        try:
            try:
                if self._parting:
                    self._swap()
                self._check_files()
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

    def _swap(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):  # a history that takes no writing may be why it is replaced
                self._write(self._database)
        self._disconnect()
        self._claim()
        swap.finish(self.path.parent)
        self._file.begin()
        self._parting = self._damage = self.unfinished = None
        self.memory, self._loaded = {}, True
        self._report("database", None)
        self._load(self._connection())

    def _check_files(self) -> None:
        damage, self._damage = self._damage, None
        loss = self._file.loss()
        if loss == "emptied":
            raise Damaged("its file was emptied")
        if loss:
            self._disconnect()
            self._let_go()  # the whole directory may be a new one
            drop_log(self.path)
            self._report("database", _LOSSES[loss].given(path=self.path))
            self._loaded = False
            self._save_again()
        elif damage:
            raise Damaged(damage)
        elif self._database and self._log.loss():
            self._disconnect()  # which moves the log, still open here, into the file
            self._save_again()

    def _boot(self, database: sqlite3.Connection) -> None:
        if not self._loaded:
            self._load(database)
        with database:
            if self._stale or self._lost_run:
                database.execute("DELETE FROM memory WHERE key = 'lock_open'")
            if self._lost_run or (self._stale and self.was_solved):
                rows.close_last(database)
            _prove_writable(database)

    def _load(self, database: sqlite3.Connection) -> None:
        memory = rows.read_memory(database)
        last = database.execute("SELECT number, closed FROM runs ORDER BY number DESC LIMIT 1").fetchone()
        if last and not last["closed"]:
            try:
                row, record = rows.read(database, last["number"])
                self.unfinished = Checkpoint(record, row["elapsed"], row["remaining"], closed=False)
            except Unreadable as error:
                self._report("database", sentences(Text("The game that was on the prop is lost."), error))
                self._lost_run = True
                memory.pop("lock_open", None)
        self.memory, self._loaded = memory, True

    def _write(self, database: sqlite3.Connection) -> None:
        with self._work:
            parting = self._parting
            runs, memories = parting or (dict(self._runs), dict(self._memories))
        with database:
            if self._failing:
                _prove_writable(database)
            if not self._loaded:
                # The prop did not boot from this file, so what the file says is on the prop is not.
                rows.close_last(database)
                database.execute("DELETE FROM memory WHERE key IN ('lock_open', 'guest')")
            for checkpoint in runs.values():
                rows.write(database, checkpoint, self.keep)
            for key, value in memories.items():
                database.execute("INSERT OR REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value)))
        if parting:  # what waits now is for the restored history
            return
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
        self._file.begin()
        self._report(
            "database",
            Text(
                "The history was damaged ({cause}). It is kept as {file}; a new one begins.",
                cause=error,
                file=kept,
            ),
        )
        self._save_again()

    def _save_again(self) -> None:
        """The run on the prop and the memories are sound, whatever has become of the file."""
        with self._work:
            current = {self.unfinished.record.opening.id: self.unfinished} if self.unfinished else {}
            self._runs, self._memories = current | self._runs, self.memory | self._memories

    def _claim(self) -> None:
        if self._release is None:
            self._release = claim(self.path.parent)

    def _connection(self) -> sqlite3.Connection:
        self._claim()
        if self._booting:
            swap.recover(self.path.parent)
            self._booting = False
        if self._database is None:
            self._database = connect(self.path, create=True)
            self._file.begin()
            self._log.begin()
        return self._database

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None

    def _let_go(self) -> None:
        if self._release:
            self._release()
            self._release = None


def _prove_writable(database: sqlite3.Connection) -> None:
    """Changes nothing, but goes all the way to the disk, as an empty transaction would not."""
    database.execute(f"PRAGMA user_version = {FORMAT}")
