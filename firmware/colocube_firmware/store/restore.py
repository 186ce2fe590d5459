"""A restore, step by step. Nothing changes before `commit`, and swap.py sees it through from there."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Literal

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.common.schema import keys
from colocube_firmware.config import BadConfig, Config, load_config, parse_config
from colocube_firmware.config.editing import edited
from colocube_firmware.config.file import decoded, encoded, read_bytes, write_atomically
from colocube_firmware.config.masking import as_written
from colocube_firmware.store import swap
from colocube_firmware.store.claim import claim
from colocube_firmware.store.disk import hand_over
from colocube_firmware.store.swap import CONFIG, NEW, OLD
from colocube_firmware.store.unpacking import BadBackup, unpack

ADDRESS_AND_SIGN_IN = ("enabled", "host", "port", "names", "token", "owner_token")
LOCK_WIRING = ("pin", "release_level")

Note = Literal["lock_kept", "damaged_history", "other_book", "sample_book"]
NOTES: dict[Note, str] = {
    "lock_kept": "The backup has the lock wired differently. This prop's lock.pin and lock.release_level "
    "were kept, so that the box stays shut.",
    "damaged_history": "The history was damaged when this backup was made, so some runs may be unreadable.",
    "other_book": "The backup has another code book. Use the pages printed for it, or print them again.",
    "sample_book": "The backup has the simulator's sample code book, which anyone can look up. To keep the "
    "answers secret, set book.seed to a number of your own, and print the pages again.",
}


class Restoring:
    """Only for whoever holds the state directory's claim, and one at a time."""

    def __init__(self, source: IO[bytes], state_dir: Path, config_file: Path) -> None:
        """Checks the backup whole, and unpacks it beside the state. Raises BadBackup."""
        self._state_dir, self._config_file, self._part = state_dir, config_file, state_dir / swap.PART
        if (state_dir / swap.READY).exists() or swap.is_due(state_dir):
            raise Failure("The last restore is not finished: the disk did not take it. Restart the prop.")
        with self._or_given_up():
            swap.discard(state_dir)
            for folder in (self._part, self._part / NEW, self._part / OLD):
                folder.mkdir(0o700)
            self.contents = unpack(source, self._part / NEW)
            self._text = decoded((self._part / NEW / CONFIG).read_bytes())
            try:
                self.config = load_config(self._part / NEW / CONFIG)
            except BadInput as error:
                place = f"{self._part / NEW / CONFIG}"
                raise BadBackup("config", *(m.replace(place, CONFIG) for m in error.mistakes)) from None
        self.notes: list[Note] = [] if self.contents.sound else ["damaged_history"]

    def make_ready(self, present: Config | None, *, take_address: bool, keep_lock: bool) -> None:
        """`present` is what this prop has now, if it has anything."""
        with self._or_given_up():
            if present and (kept := self._kept(present, take_address, keep_lock)):
                try:
                    self._text = edited(self._text, kept)
                except BadInput as error:
                    clash = f"They don't fit with what is kept of this prop's [{'] and ['.join(kept)}]."
                    raise BadBackup("config", clash, *error.mistakes) from None
                self.config = parse_config(self._text)
                self.notes += ["lock_kept"] if "lock" in kept else []
            if present and present.book.seed != self.config.book.seed:
                self.notes.append("other_book" if self.config.book.seed else "sample_book")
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

    def _kept(self, present: Config, take_address: bool, keep_lock: bool) -> dict[str, dict[str, Any]]:
        # A backup with no owner's password would turn the owner's pages off.
        password = () if self.config.web.owner_token else ("owner_token",)
        wanted = {
            "web": password if take_address else ADDRESS_AND_SIGN_IN,
            "lock": LOCK_WIRING if keep_lock and present.lock.pin is not None else (),
        }
        kept: dict[str, dict[str, Any]] = {}
        for section, names in wanted.items():
            ours, theirs = getattr(present, section), getattr(self.config, section)
            for name in names:
                if (value := getattr(ours, name)) != getattr(theirs, name):
                    kept.setdefault(section, {})[name] = as_written(keys(ours)[name], value)
        return kept

    @contextmanager
    def _or_given_up(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            with suppress(OSError):
                swap.discard(self._state_dir)
            if isinstance(error, OSError | sqlite3.Error):
                raise Failure(f"The backup can't be restored: {error}. Nothing has changed.") from error
            raise


def restore_stopped(source: IO[bytes], state_dir: Path, config_file: Path, take_address: bool) -> Restoring:
    """The whole of a restore, on a prop that is not running. Raises AlreadyRunning."""
    release = claim(state_dir)
    try:
        swap.recover(state_dir)
        restoring, is_new = Restoring(source, state_dir, config_file), not config_file.exists()
        restoring.make_ready(_present(config_file), take_address=take_address, keep_lock=False)
        restoring.commit()
        if is_new:
            hand_over(config_file, state_dir)
        swap.finish(state_dir)
        return restoring
    finally:
        release()


def _present(config_file: Path) -> Config | None:
    """A broken config is a reason to restore. Its sign-in is kept if that much of it can be read."""
    try:
        return load_config(config_file)
    except BadConfig as error:
        return error.salvaged if error.salvaged.web.token else None
    except BadInput:
        return None
