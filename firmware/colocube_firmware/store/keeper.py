"""The loop's side of the store: notes what has changed, and hands it over without waiting."""

from collections.abc import Callable
from typing import Any

from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.store.rows import Checkpoint
from colocube_firmware.store.writer import Writer


class Keeper:
    """With no writer, as in a replay, memories last only as long as the process."""

    def __init__(self, writer: Writer | None = None) -> None:
        self._writer = writer
        self.state_dir = writer.path.parent if writer else None
        self.trusted = writer is None or writer.trusted
        """False if the prop may have gone on after the state that it booted into, unable to save."""
        self.doubtful_solve = writer is not None and writer.was_solved and not writer.trusted
        """Such a run goes to the history and not back on the prop, where the room would act on it."""
        self._memory = dict(writer.memory) if writer else {}
        self._checkpoints: list[Checkpoint] = []
        self._changed: dict[str, Any] = {}
        self._last: Checkpoint | None = None

    def unfinished(self) -> tuple[RunRecord, float] | None:
        """The run that was on the prop when it last stopped, and how long its clock had run."""
        self._last = last = self._writer.unfinished if self._writer else None
        if last and self.doubtful_solve:
            self._checkpoints.append(last._replace(closed=True))
            return None
        return (last.record, last.elapsed) if last else None

    def keep(self, record: RunRecord, now: float, closed: bool = False) -> None:
        """Checkpoint a run if anything has happened in it, or its display has turned."""
        countdown, last = record.run.countdown, self._last
        shown = countdown.shown(now)
        if closed or last is None or last.record is not record or last.remaining != shown:
            self._last = Checkpoint(record, countdown.elapsed(now), shown, closed)
            self._checkpoints.append(self._last)

    def keep_at_most(self, runs: int) -> None:
        if self._writer:
            self._writer.keep = runs

    def remember(self, key: str, value: Any) -> None:
        if self._memory.get(key) != value:
            self._memory[key] = self._changed[key] = value

    def recall(self, key: str) -> Any:
        return self._memory.get(key)

    def take_restored(self, memory: dict[str, Any]) -> None:
        """What was noted so far goes to the old history, and all that follows to the restored one."""
        self.commit([])
        self._memory, self._last = dict(memory), None
        if self._writer:
            self._writer.take_restored()

    def commit(self, callbacks: list[Callable[[bool], None]]) -> None:
        """All since the last commit goes into one transaction; then the callbacks hear how it went."""
        if not (self._checkpoints or self._changed or callbacks):
            return
        checkpoints, changed = self._checkpoints, self._changed
        self._checkpoints, self._changed = [], {}
        if self._writer:
            self._writer.submit(checkpoints, changed, callbacks)
        else:
            for callback in callbacks:
                callback(True)
