"""Making sure that the service can use its files."""

import shutil
from contextlib import suppress
from pathlib import Path


def hand_over(path: Path, state_dir: Path) -> None:
    """What is made under sudo must belong to the service, as its directory does."""
    owner = state_dir.stat()
    if path.stat().st_uid != owner.st_uid:
        with suppress(PermissionError):
            shutil.chown(path, owner.st_uid, owner.st_gid)
