"""Making sure that files outlast a power cut."""

import os
import sys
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
