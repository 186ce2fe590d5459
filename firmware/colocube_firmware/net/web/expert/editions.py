"""Texts that are slow to write, kept until the settings change."""

import asyncio
from collections.abc import Callable, Hashable

from colocube_firmware.config import Config


class Editions:
    def __init__(self, write: Callable[..., str]) -> None:
        self._write = write
        self._one_at_a_time = asyncio.Lock()
        self._config: Config | None = None
        self._kept: dict[tuple[Hashable, ...], str] = {}

    async def of(self, config: Config, *edition: Hashable) -> str:
        """What `write(config, *edition)` gives. It runs off the event loop."""
        async with self._one_at_a_time:
            if config is not self._config:
                self._config, self._kept = config, {}
            if edition not in self._kept:
                self._kept[edition] = await asyncio.to_thread(self._write, config, *edition)
            return self._kept[edition]
