"""A restore, step by step. Nothing changes before `commit`, and swap.py sees it through from there."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal

from colocube_firmware.common.disk import write_atomically
from colocube_firmware.common.errors import BadInput, Failure, renamed
from colocube_firmware.common.textfile import decoded, encoded
from colocube_firmware.common.words import Text, joined
from colocube_firmware.config import Config, last_good, load_config, parse_config
from colocube_firmware.config.editing import edited
from colocube_firmware.config.file import read_bytes
from colocube_firmware.store import swap
from colocube_firmware.store.claim import claim
from colocube_firmware.store.disk import hand_over
from colocube_firmware.store.kept import Reason, kept
from colocube_firmware.store.swap import CONFIG, NEW, OLD
from colocube_firmware.store.unpacking import BadBackup, unpack

_NOT_EMPTY = "# Every setting has its default.\n"  # an empty file would pass for a cut one

Note = Reason | Literal["damaged_history", "other_book"]
NOTES: dict[Note, str] = {
    "lock_kept": "The backup has another lock. This prop's own [lock] was kept, so that the box stays shut.",
    "wiring_kept": "The backup has other parts wired differently. This prop's own wiring was kept.",
    "damaged_history": "The history was damaged when this backup was made, so some runs may be unreadable.",
    "other_book": "The backup has another code book. Use the pages printed for it, or print them again.",
    "sample_book": "The backup has the simulator's sample code book, which anyone can look up, so this prop "
    "keeps its own. Pages printed from the sample don't fit it: print them again.",
    "secret_book": "The backup lets anyone see the code book. This prop's stays secret until you turn on "
    "book.public.",
}


class Restoring:
    """Only for whoever holds the state directory's claim, and one at a time."""

    def __init__(self, source: IO[bytes], state_dir: Path, config_file: Path) -> None:
        """Checks the backup whole, and unpacks it beside the state. Raises BadBackup."""
        self._state_dir, self._config_file, self._part = state_dir, config_file, state_dir / swap.PART
        if (state_dir / swap.READY).exists() or swap.is_due(state_dir):
            raise Failure(
                Text("The last restore is not finished: the disk did not take it. Restart the prop.")
            )
        with self._or_given_up():
            swap.discard(state_dir)
            for folder in (self._part, self._part / NEW, self._part / OLD):
                folder.mkdir(0o700)
            self.contents = unpack(source, self._part / NEW)
            self._text = decoded((self._part / NEW / CONFIG).read_bytes())
            try:
                self.config = load_config(self._part / NEW / CONFIG)
            except BadInput as error:
                reason = "newer" if self.contents.from_later_release else "config"
                raise BadBackup(reason, *renamed(error.mistakes, CONFIG)) from None
        self.notes: list[Note] = [] if self.contents.sound else ["damaged_history"]

    def make_ready(self, present: Config | None) -> None:
        """`present` is what this prop has now, if it has anything."""
        with self._or_given_up():
            if present:
                self._keep(present)
            self._text = self._text if self._text.strip() else _NOT_EMPTY
            self._before = read_bytes(self._config_file)
            (self._part / OLD / CONFIG).write_bytes(self._before)
            (self._part / NEW / CONFIG).write_bytes(encoded(self._text))
            swap.make_ready(self._state_dir, self._config_file)

    def commit(self) -> None:
        with self._or_given_up():
            write_atomically(self._config_file, encoded(self._text))

    def take_back(self) -> None:
        """After `commit`, so long as no file has moved."""
        try:
            write_atomically(self._config_file, self._before)
        finally:
            swap.discard(self._state_dir)

    def keep_as_last_good(self) -> None:
        with suppress(OSError):  # the next start keeps it too
            last_good.keep(self._state_dir, encoded(self._text))
            hand_over(self._state_dir / last_good.FILE_NAME, self._state_dir)

    def _keep(self, present: Config) -> None:
        changes, reasons = kept(present, self.config)
        if changes:
            try:
                self._text = edited(self._text, changes)
            except BadInput as error:
                sections = joined(Text("{first} and {second}"), (f"[{name}]" for name in changes))
                clash = Text("They don't fit with what is kept of this prop's {sections}.", sections=sections)
                raise BadBackup("config", clash, *error.mistakes) from None
            self.config = parse_config(self._text)
        self.notes += reasons
        if present.book.seed != self.config.book.seed:
            self.notes.append("other_book")

    @contextmanager
    def _or_given_up(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            with suppress(OSError):
                swap.discard(self._state_dir)
            if isinstance(error, OSError | sqlite3.Error):
                raise Failure(
                    Text("The backup can't be restored: {error}. Nothing has changed.", error=error)
                ) from error
            raise


def restore_stopped(source: IO[bytes], state_dir: Path, config_file: Path) -> Restoring:
    """The whole of a restore, on a prop that is not running. Raises AlreadyRunning."""
    release = claim(state_dir)
    try:
        swap.recover(state_dir)
        restoring, is_new = Restoring(source, state_dir, config_file), not config_file.exists()
        restoring.make_ready(last_good.whole_or_last_good(config_file, state_dir))
        restoring.commit()
        if is_new:
            hand_over(config_file, state_dir)
        swap.finish(state_dir)
        restoring.keep_as_last_good()
        return restoring
    finally:
        release()
