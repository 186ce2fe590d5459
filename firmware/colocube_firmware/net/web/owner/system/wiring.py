"""Some settings need the system's own files changed too. That follows by itself, once the prop is at rest."""

import asyncio
from contextlib import suppress

from colocube_engine import NotNow
from colocube_firmware.config.form import needs_installer
from colocube_firmware.config.masking import changed_keys
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.owner.system.failures import why_it_failed
from colocube_firmware.net.web.owner.system.jobs import Jobs
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.prop.snapshot import Snapshot

DUE_FILE = "wiring-due"
"""So that a power cut doesn't make the prop forget."""
REST_SECONDS = 2.0


class Wiring:
    def __init__(self, link: Link, jobs: Jobs) -> None:
        self._link, self._jobs, self._config = link, jobs, link.config
        self._due, self._changed = link.state_dir / DUE_FILE, asyncio.Event()
        link.watch(self._hear)

    def _hear(self, snapshot: Snapshot, news: object) -> None:
        if snapshot.config is not self._config:
            if any(map(needs_installer, changed_keys(self._config, snapshot.config))):
                self._changed.set()
            self._config = snapshot.config

    async def keep_up(self) -> None:
        if await asyncio.to_thread(self._due.exists):
            self._changed.set()
        while await self._changed.wait():
            self._changed.clear()
            if await self._jobs.status():
                with suppress(OSError):
                    await asyncio.to_thread(self._due.touch)
                await self._finish()

    async def _finish(self) -> None:
        while not await self._asked():
            pass
        await self._jobs.finished()
        job = (await self._jobs.status() or {}).get("job") or {}
        self._link.report("wiring", why_it_failed(job) if job.get("do") == "wiring" else None)
        if job.get("state") != "failed":
            with suppress(OSError):
                await asyncio.to_thread(self._due.unlink)

    async def _asked(self) -> bool:
        """The helper may restart the service or the Pi, so a check, a game or an open box comes first."""
        await asyncio.sleep(REST_SECONDS)
        snapshot = self._link.snapshot
        if snapshot.activity not in ("idle", "asleep") or snapshot.frame.released:
            return False
        try:
            await self._jobs.reserve("wiring")
        except (Refusal, NotNow):
            return False
        self._changed.clear()
        await self._jobs.start()
        return True
