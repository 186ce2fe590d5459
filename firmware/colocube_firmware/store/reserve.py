"""For the day the disk fills: some space held back, and a mark that needs no space.

A reset that isn't saved would come back from a power cut as a solved prop with its box open.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

SIZE = 256 * 1024  # several times what a reset needs


class Reserve:
    def __init__(self, directory: Path) -> None:
        self._space, self._mark = directory / "colocube.reserve", directory / "colocube.unsaved"

    @property
    def marked(self) -> bool:
        """Whether the prop went on after the last thing that it saved."""
        return os.path.exists(self._mark)

    def give_up(self) -> None:
        """After a failed write. On a read-only disk even this is impossible."""
        with suppress(OSError):
            self._space.replace(self._mark)  # a full disk may have no room for another file
        with suppress(OSError), self._mark.open("wb") as mark:
            os.fsync(mark.fileno())

    def renew(self) -> bool:
        """After a good write. False while the disk has too little room."""
        self._mark.unlink(missing_ok=True)
        if self._space.exists() and self._space.stat().st_size == SIZE:
            return True
        self._space.unlink(missing_ok=True)
        if shutil.disk_usage(self._space.parent).free < 2 * SIZE:
            return False
        try:
            self._space.write_bytes(os.urandom(SIZE))  # which no file system can compress
        except OSError:
            self._space.unlink(missing_ok=True)
            return False
        return True
