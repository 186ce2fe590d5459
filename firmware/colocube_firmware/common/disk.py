"""Writes files so that a power cut at any moment leaves the old one or the new."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    Draft(path, data).publish()


class Draft:
    """The next version of a file, whole on the disk beside it, with its mode and its owner."""

    def __init__(self, path: Path, data: bytes, mode: int = 0o600, *, follow_link: bool = True) -> None:
        """`mode` is for a file that is not there yet."""
        self._target = path.resolve() if follow_link else path
        self.path = self._target.with_name(f".{self._target.name}.new")
        self.discard()  # what a power cut left
        try:
            with open(self.path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                with suppress(FileNotFoundError):
                    make_like(file.fileno(), self._target.stat())
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            self.discard()
            raise

    def publish(self) -> None:
        self.path.replace(self._target)
        with suppress(OSError):  # the file has changed by now, so this is no reason to say that it hasn't
            sync(self._target.parent)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def sync(*paths: Path) -> None:
    """Files or directories. Never an open database: closing it here would drop SQLite's locks."""
    for path in paths:
        if sys.platform == "win32" and path.is_dir():  # which can't be opened there
            continue
        descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_like(descriptor: int, other: os.stat_result) -> None:
    """Give a new file the owner and the mode of another. On Windows it has its folder's instead."""
    if sys.platform == "win32":
        return
    # Only root may give a file away, but a member of its group may keep that.
    for owner, group in ((-1, other.st_gid), (other.st_uid, -1)):
        with suppress(PermissionError):
            os.fchown(descriptor, owner, group)
    if os.fstat(descriptor).st_mode != other.st_mode:  # the boot partition refuses to set one
        os.fchmod(descriptor, stat.S_IMODE(other.st_mode))
