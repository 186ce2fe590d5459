"""One Colocube to a state directory. The system holds the claim, so a crash leaves nothing stale, and
nothing is written, so it works on a read-only disk."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from colocube_firmware.common.errors import Failure


class AlreadyRunning(Failure):
    pass


def claim(directory: Path) -> Callable[[], None]:
    """Returns the call that lets it go."""
    directory.mkdir(parents=True, exist_ok=True)
    if release := _take(directory):
        return release
    raise AlreadyRunning(
        f"Another Colocube is already running on {directory}. Stop it first "
        "(on a Pi: sudo systemctl stop colocube), or give this one its own --state-dir."
    )


if sys.platform == "win32":

    def _take(directory: Path) -> Callable[[], None] | None:
        """Windows can't lock a directory, but it gives a pipe's name to only one listener."""
        from multiprocessing.connection import Listener

        place = directory.stat()
        try:
            return Listener(rf"\\.\pipe\colocube-{place.st_dev}-{place.st_ino}").close
        except PermissionError:
            return None

else:

    def _take(directory: Path) -> Callable[[], None] | None:
        """Every release and the self-test take this same lock."""
        import fcntl

        try:
            descriptor = os.open(directory, os.O_RDONLY)
        except PermissionError:
            raise AlreadyRunning(
                f"{directory} belongs to another user, whose Colocube may be running. Use sudo, or give this "
                "one its own --state-dir."
            ) from None
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        return lambda: os.close(descriptor)
