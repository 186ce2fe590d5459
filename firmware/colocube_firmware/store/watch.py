"""Notices files that are taken from under an open database, which SQLite would go on writing to."""

import os
from pathlib import Path
from typing import Literal

Loss = Literal["deleted", "replaced", "emptied"]


class Watch:
    """Goes by what the directory says: opening and closing the file would drop SQLite's locks on it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen: os.stat_result | None = None

    def loss(self) -> Loss | None:
        """What has befallen the file since the last look. Neither the database nor its log ever shrinks."""
        before = self._seen
        try:
            self._seen = now = self._path.stat()
        except FileNotFoundError:
            self._seen = None
            return "deleted" if before else None
        if before and not os.path.samestat(before, now):
            return "replaced"
        return "emptied" if before and now.st_size < before.st_size else None

    def begin(self) -> None:
        """Take the file as it is now."""
        self.loss()
