"""The config file on the disk."""

import hashlib
import os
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
