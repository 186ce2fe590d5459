"""The prop as the network's thread sees it. The console, the HTTP API and the room all go through here."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

from colocube_engine import NotNow
from colocube_firmware.config import Config
from colocube_firmware.model.commands import Command
from colocube_firmware.model.events import Entry
from colocube_firmware.prop.requests import Report, Request
from colocube_firmware.prop.settings import Reconfigure
from colocube_firmware.prop.snapshot import Listener, Snapshot
from colocube_firmware.store.history import History

MOST_WAITING = 100
DISK_SECONDS = 2.0
_MOST_CONFIGS = 500
_PASSING: ContextVar[list[Listener]] = ContextVar("passing")


class Busy(Exception):
    """Commands are arriving faster than the prop takes them."""


class Reply(NamedTuple):
    snapshot: Snapshot
    stored: bool
    """Whether the command's effect is known to be on the disk."""


class Link:
    """Made on the asyncio thread, and used only there."""

    def __init__(
        self,
        snapshot: Snapshot,
        clock: Callable[[], float],
        post: Callable[[Request | Report], None],
        history: History,
        log: Callable[[str], None],
        config_file: Path | None = None,
        recent_log: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        self.config_file, self.recent_log = config_file, recent_log
        self.configs_seen = deque([snapshot.config], maxlen=_MOST_CONFIGS)
        """The recent log may still hold a secret that has been replaced since."""
        self.snapshot = snapshot
        self.now = clock
        self.history = history
        self.state_dir = history.path.parent
        self.log = log
        self._post = post
        self._asyncio = asyncio.get_running_loop()
        self._watchers: list[Listener] = []
        self._waiting = 0
        self.peers: tuple[dict[str, Any], ...] = ()
        """The other Colocubes on the broker, by id: at most 64, and none while the broker is away.

        Each is ready for JSON: `id`; `online` (if false, the rest is its last word); `status` as in the
        state; `asleep`; `remaining` (seconds, renewed each second of a run) and `strikes`, each an int or
        None; `team` or None; `faults`, up to 8 of {"code": text or None, "message": text}; and `console`,
        None or "http(s)://HOST[:PORT]/console". The texts are strangers': show them as text.
        """
        self._peer_watchers: list[Callable[[], None]] = []

    @property
    def config(self) -> Config:
        """It changes while the service runs, so read it when it is needed."""
        return self.snapshot.config

    async def reconfigure(self, config: Config) -> None:
        """Put new settings in force. The file is the caller's to write. Raises NotNow."""
        await self.command(Reconfigure(config), wait_for_disk=False)

    @contextmanager
    def passing_watchers(self) -> Iterator[None]:
        """Watchers that this task and its children add in the block are dropped at its end."""
        passing: list[Listener] = []
        _PASSING.set(passing)
        try:
            yield
        finally:
            self._watchers = [watcher for watcher in self._watchers if watcher not in passing]

    def state(self) -> dict[str, Any]:
        return self.snapshot.json(self.now())

    def watch(self, watcher: Listener) -> None:
        """Call `watcher` after every change, with the events that came with it. It must not block."""
        self._watchers.append(watcher)
        _PASSING.get([]).append(watcher)

    def watch_peers(self, watcher: Callable[[], None]) -> None:
        """Call `watcher` after `peers` changes, about four times a second at most. It must not block."""
        self._peer_watchers.append(watcher)

    def set_peers(self, peers: tuple[dict[str, Any], ...]) -> None:
        if peers != self.peers:
            self.peers = peers
            for watcher in self._peer_watchers:
                watcher()

    def report(self, part: str, message: str | None) -> None:
        """Raise a fault or, with None, clear it."""
        self._post(Report(part, message, self.now()))

    async def command(self, command: Command, *, wait_for_disk: bool = True) -> Reply:
        """Raises NotNow if the command doesn't fit the prop's state, and Busy."""
        if self._waiting >= MOST_WAITING:
            raise Busy(f"{MOST_WAITING} commands are waiting already")
        answered: asyncio.Future[Snapshot | NotNow] = self._asyncio.create_future()
        stored: asyncio.Future[bool] = self._asyncio.create_future()
        self._waiting += 1
        try:
            on_disk = self._resolver(stored) if wait_for_disk else None
            self._post(Request(command, self.now(), self._resolver(answered), on_disk))
            answer = await answered
            if isinstance(answer, NotNow):
                raise answer
            if wait_for_disk:
                await asyncio.wait([stored], timeout=DISK_SECONDS)
            return Reply(answer, stored.done() and stored.result())
        finally:
            self._waiting -= 1

    def deliver(self, changes: deque[tuple[Snapshot, tuple[Entry, ...]]]) -> None:
        while changes:
            self.snapshot, news = changes.popleft()
            if self.config is not self.configs_seen[-1]:
                self.configs_seen.append(self.config)
            for watcher in self._watchers:
                try:
                    watcher(self.snapshot, news)
                except Exception as error:  # one broken part must not silence the others
                    self.log(f"A part of the network failed on an event: {error!r}")

    def _resolver(self, future: asyncio.Future[Any]) -> Callable[[Any], None]:
        def resolve(result: Any) -> None:
            with suppress(RuntimeError):  # the network has stopped
                self._asyncio.call_soon_threadsafe(
                    lambda: None if future.done() else future.set_result(result)
                )

        return resolve
