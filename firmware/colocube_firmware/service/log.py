"""The log, written from a thread of its own, since a terminal or journald can block."""

import os
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

from colocube_engine import events
from colocube_engine.modules import uses_book
from colocube_firmware.model.events import Entry, NextSet
from colocube_firmware.model.narration import log_line
from colocube_firmware.prop.snapshot import Snapshot

MOST_WAITING = 10_000
RECENT_LINES = 500
_PLAY = (events.Dealt, events.Ignored, events.Named, events.Judged, events.Matched)


class Log:
    def __init__(self) -> None:
        self._lines: SimpleQueue[tuple[str | Entry, bool] | None] = SimpleQueue()
        self._was_by_the_book = False
        self._recent: deque[str] = deque(maxlen=RECENT_LINES)
        self._thread = threading.Thread(target=self._print, name="log", daemon=True)
        self._thread.start()

    def write(self, line: str | Entry, by_the_book: bool = False) -> None:
        if self._lines.qsize() < MOST_WAITING:
            self._lines.put((line, by_the_book))

    def listen(self, snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        by_the_book = snapshot.run is not None and uses_book(snapshot.run.rules)
        for entry in news:
            self.write(
                entry, by_the_book or self._was_by_the_book
            )  # some news may be of a run that has just gone
        self._was_by_the_book = by_the_book

    def recent(self) -> list[str]:
        """For sending to others, so without team names, or the play that would give the book away."""
        return list(self._recent.copy())

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(timeout=1)

    def _print(self) -> None:
        while (waiting := self._lines.get()) is not None:
            line, by_the_book = waiting
            text = _one_line(line)
            event = line.event if by_the_book and isinstance(line, Entry) else None
            if not isinstance(event, _PLAY):
                told = (
                    f"Strike {event.strikes}."
                    if isinstance(event, events.Strike)
                    else _one_line(_nameless(line))
                )
                self._recent.append(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {told}")
            # Not print(): a thread stuck inside sys.stdout would abort the interpreter's exit.
            with suppress(OSError):
                os.write(1, f"{text}\n".encode(errors="replace"))


def _one_line(line: str | Entry) -> str:
    """Whatever a user's text in it holds."""
    return "".join(c if c.isprintable() else " " for c in (line if isinstance(line, str) else log_line(line)))


def _nameless(line: str | Entry) -> str | Entry:
    if isinstance(line, Entry) and isinstance(line.event, NextSet) and line.event.team:
        return replace(line, event=replace(line.event, team="..."))
    return line
