"""The thread for everything that talks: it starts after the first frame, and play never waits for it."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from colocube_firmware.model.events import Entry
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.service.inbox import Item
from colocube_firmware.service.loop import Loop
from colocube_firmware.store.history import History

if TYPE_CHECKING:
    from colocube_firmware.net.link import Link

Part = Callable[["Link"], AbstractAsyncContextManager[object]]
"""Entered at start-up, where it must return quickly, and left at shut-down."""

_MOST_WAITING = 10_000
# Each of the room's links may hold one in a slow name look-up, and the pages still need theirs.
_MOST_THREADS = 32
CLOSING_SECONDS = 4.0


class Network:
    def __init__(
        self,
        loop: Loop,
        post: Callable[[Item], None],
        history: History,
        log: Callable[[str], None],
        on_failure: Callable[[Exception], None],
        config_file: Path | None = None,
        recent_log: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        """Changes queue up from now on, so the parts miss nothing that happens before they are up."""
        self.ready = threading.Event()
        self._link_arguments = (loop.snapshot, loop.clock, post, history, log, config_file, recent_log)
        self._on_failure = on_failure
        self._changes: deque[tuple[Snapshot, tuple[Entry, ...]]] = deque(maxlen=_MOST_WAITING)
        self._wake: Callable[[], object] = lambda: None
        self._stop: Callable[[], object] = lambda: None
        self._stopping = False
        self._thread: threading.Thread | None = None
        loop.listeners.append(self._listen)

    def start(self, parts: Sequence[Part]) -> None:
        self._thread = threading.Thread(target=self._run, args=(parts,), name="network", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping = True
        with suppress(RuntimeError):
            self._stop()
        if self._thread:
            self._thread.join(CLOSING_SECONDS)

    def _listen(self, snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        self._changes.append((snapshot, news))
        with suppress(RuntimeError):  # the network has stopped
            self._wake()

    def _run(self, parts: Sequence[Part]) -> None:
        import asyncio

        try:
            asyncio.run(self._serve(parts))
        except Exception as error:
            self._on_failure(error)
        finally:
            self.ready.set()

    async def _serve(self, parts: Sequence[Part]) -> None:
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        from colocube_firmware.net.link import Link

        link, stop, running = Link(*self._link_arguments), asyncio.Event(), asyncio.get_running_loop()
        running.set_default_executor(ThreadPoolExecutor(_MOST_THREADS))
        self._stop = lambda: running.call_soon_threadsafe(stop.set)
        async with AsyncExitStack() as stack:
            for part in parts:
                await stack.enter_async_context(part(link))
            self._wake = lambda: running.call_soon_threadsafe(link.deliver, self._changes)
            link.deliver(self._changes)
            self.ready.set()
            if not self._stopping:
                await stop.wait()
