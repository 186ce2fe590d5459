"""Texts that are slow to write, kept until the settings, or what all editions share, change."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import replace

from colocube_engine.modules import uses_book
from colocube_firmware.config import Config
from colocube_firmware.net.link import Link


def with_book_in_play(link: Link) -> Config:
    """A run that a restart brings back keeps its book, though the file may name another by then."""
    config, run = link.config, link.snapshot.run
    if run and uses_book(run.rules) and run.status in ("running", "paused"):
        return replace(config, book=replace(config.book, seed=run.rules.book))
    return config


class Editions:
    def __init__(self, write: Callable[..., str]) -> None:
        self._write = write
        self._one_at_a_time = asyncio.Lock()
        self._config: Config | None = None
        self._shared: dict[str, object] = {}
        self._kept: dict[tuple[Hashable, ...], str] = {}

    async def of(self, config: Config, *edition: Hashable, **shared: object) -> str:
        """What `write(config, *edition, **shared)` gives. It runs off the event loop."""
        async with self._one_at_a_time:
            if config != self._config or shared != self._shared:
                self._config, self._shared, self._kept = config, shared, {}
            if edition not in self._kept:
                self._kept[edition] = await asyncio.to_thread(self._write, config, *edition, **shared)
            return self._kept[edition]
