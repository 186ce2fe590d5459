"""The config file on the disk. A power cut at any moment leaves the old file or the new."""

import hashlib
import json
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import Literal

from colocube_firmware.config.load import MAX_CONFIG_BYTES

_MOUNTS = Path("/proc/mounts")


def read_bytes(path: Path) -> bytes:
    """A file that is not there yet is an empty one."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_CONFIG_BYTES + 1)
    except FileNotFoundError:
        return b""


def revision_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def decoded(data: bytes) -> str:
    """For editing: a comment in a legacy encoding comes out of `encoded` with the bytes that it had."""
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def encoded(text: str, like: bytes = b"") -> bytes:
    """In UTF-8, with the line ends of `like`."""
    return (text.replace("\n", "\r\n") if b"\r\n" in like else text).encode(errors="surrogateescape")


class Draft:
    """The next version of a file, whole on the disk beside it, with its mode and its owner."""

    def __init__(self, path: Path, data: bytes) -> None:
        self._target = path.resolve()  # a symlink stays one
        self.path = self._target.with_name(f".{self._target.name}.new")
        self.discard()  # what a power cut left
        try:
            with open(self.path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                with suppress(FileNotFoundError):
                    _make_like(file.fileno(), self._target.stat())
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            self.discard()
            raise

    def publish(self) -> None:
        self.path.replace(self._target)
        with suppress(OSError):  # the file has changed by now, so this is no reason to say that it hasn't
            folder = os.open(self._target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    Draft(path, data).publish()


def disk_trouble(path: Path) -> Literal["forgets", "unwritable"] | None:
    """A read-only root either takes no change, or keeps it in memory until the next boot."""
    folder = path.resolve().parent
    if not os.access(folder, os.W_OK):
        return "unwritable"
    with suppress(OSError):
        mounts = [line.split() for line in reversed(_MOUNTS.read_text(errors="replace").splitlines())]
        above = [fields for fields in mounts if folder.is_relative_to(fields[1])]
        if above and max(above, key=lambda fields: len(fields[1]))[2] in ("overlay", "tmpfs"):
            return "forgets"
    return None


def _make_like(file: int, old: os.stat_result) -> None:
    os.fchmod(file, stat.S_IMODE(old.st_mode))
    # Only root may give a file away, but a member of its group may keep that.
    for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
        with suppress(PermissionError):
            os.fchown(file, owner, group)
