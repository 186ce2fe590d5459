"""Making sure that files outlast a power cut, and that the service can use them."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path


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


def hand_over(path: Path, state_dir: Path) -> None:
    """What is made under sudo must belong to the service, as its directory does."""
    owner = state_dir.stat()
    if path.stat().st_uid != owner.st_uid:
        with suppress(PermissionError):
            shutil.chown(path, owner.st_uid, owner.st_gid)
