"""The log, written from a thread of its own, since a terminal or journald can block."""

import os
import threading
import time
from collections import deque
from contextlib import suppress
from queue import SimpleQueue

from colocube_firmware.model.events import Entry
from colocube_firmware.model.narration import log_line
from colocube_firmware.prop.snapshot import Snapshot

MOST_WAITING = 10_000
RECENT_LINES = 500


class Log:
    def __init__(self) -> None:
        self._lines: SimpleQueue[str | Entry | None] = SimpleQueue()
        self._recent: deque[str] = deque(maxlen=RECENT_LINES)
        self._thread = threading.Thread(target=self._print, name="log", daemon=True)
        self._thread.start()

    def write(self, line: str | Entry) -> None:
        if self._lines.qsize() < MOST_WAITING:
            self._lines.put(line)

    def listen(self, snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        for entry in news:
            self.write(entry)

    def recent(self) -> list[str]:
        return list(self._recent.copy())

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(timeout=1)

    def _print(self) -> None:
        while (line := self._lines.get()) is not None:
            text = line if isinstance(line, str) else log_line(line)
            # One line stays one line, whatever a user's text in it holds.
            text = "".join(c if c.isprintable() else " " for c in text)
            self._recent.append(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}")
            # Not print(): a thread stuck inside sys.stdout would abort the interpreter's exit.
            with suppress(OSError):
                os.write(1, f"{text}\n".encode(errors="replace"))
