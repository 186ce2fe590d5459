"""Gives the helper one request at a time, follows it, and keeps runs away from those that stop the prop."""

import asyncio
import secrets
import time
from contextlib import suppress
from typing import Any

from aiohttp import web

from colocube_engine import NotNow
from colocube_firmware.common.words import Text
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.helper import Helper
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.prop.notices import BeginServicing, EndServicing, Servicing

LOOK_SECONDS = 0.2
TAKE_SECONDS = 30.0
PRESS_SECONDS = 180.0
STOP_SECONDS = 120.0

Job = dict[str, Any]
_ENDS_US = ("restart", "shut_down")
_BARS_RUNS = ("update", "go_back", *_ENDS_US)


class Jobs:
    def __init__(self, link: Link) -> None:
        self._link, self.helper = link, Helper(link.state_dir)
        self._ours: Job | None = None
        """The latest job, for as long as the helper's status doesn't tell of it."""
        self._following: asyncio.Task[None] | None = None
        self._cancelled = asyncio.Event()

    async def status(self) -> dict[str, Any] | None:
        status = await asyncio.to_thread(self.helper.status)
        return status and status | {"job": self._ours or status["job"]}

    async def reserve(self, do: str, step: str | None = None) -> None:
        """Raises unless the helper is there and free. Then `start` or `give_up` must follow."""
        if (status := await self.status()) is None:
            raise Refusal(501, Text("Only a prop with Colocube's system helper can do this."))
        job = self._ours or status["job"]
        if (job and job["state"] == "working") or (self._following and not self._following.done()):
            raise Refusal(409, Text("The prop is still busy with the last change. Wait until that is done."))
        if do != "clock" and self._playing:
            raise NotNow("a run is under way; reset it first")
        self._ours = {"id": secrets.token_hex(8), "do": do, "state": "working", "step": step, "error": None}

    def give_up(self, error: str | None = None) -> None:
        self._ours = self._ours and self._ours | {"state": "failed", "error": error} if error else None

    async def start(self, **details: object) -> None:
        assert self._ours
        do = self._ours["do"]
        try:
            if do in _BARS_RUNS:
                await self._link.command(BeginServicing(after_press=do == "update"), wait_for_disk=False)
        except BaseException:
            self.give_up()
            raise
        if do == "update":
            self._ours["step"] = "press"
        self._cancelled.clear()
        self._following = asyncio.create_task(self._see_through(self._ours, details))

    async def cancel_update(self) -> None:
        """Only before the press."""
        if self._following and self._ours and self._ours["step"] == "press":
            self._cancelled.set()
            await asyncio.wait([self._following], timeout=10 * LOOK_SECONDS)

    async def finished(self) -> None:
        if self._following:
            await asyncio.shield(self._following)

    async def pick_up(self) -> None:
        """An update restarts the service before it is over."""
        status = await self.status()
        job = status and status["job"]
        if job and job["state"] == "working" and job["do"] in ("update", "go_back"):
            with suppress(NotNow):
                await self._link.command(BeginServicing(), wait_for_disk=False)
            await self._until_over()
            await self._link.command(EndServicing(), wait_for_disk=False)
        elif status and self._ours is None:
            await self._drop_upload()

    def close(self) -> None:
        if self._following:
            self._following.cancel()

    async def _see_through(self, job: Job, details: dict[str, object]) -> None:
        error = await self._without_a_press() if job["do"] == "update" else None
        if error := error or await self._hand_over(job, details):
            self.give_up(error)
            await self._drop_upload()
        elif job["do"] in _ENDS_US and await self._until_over() == "done":
            await asyncio.sleep(STOP_SECONDS)  # the system takes a while to get to us
            self.give_up("no_answer")
        else:
            self._ours = None
            await self._until_over()
        if job["do"] in _BARS_RUNS:
            await self._link.command(EndServicing(), wait_for_disk=False)

    async def _without_a_press(self) -> str | None:
        """Waits for it, and says why it didn't come."""
        ends = time.monotonic() + PRESS_SECONDS
        while True:
            snapshot = self._link.snapshot
            if self._playing:
                return "playing"
            if snapshot.activity == Servicing.name and not snapshot.view["awaits_press"]:
                return None
            if self._cancelled.is_set():
                return "cancelled"
            if time.monotonic() > ends:
                return "no_press"
            await asyncio.sleep(LOOK_SECONDS)

    async def _hand_over(self, job: Job, details: dict[str, object]) -> str | None:
        job["step"] = "checking" if job["do"] == "update" else None
        try:
            await asyncio.to_thread(self.helper.ask, {"id": job["id"], "do": job["do"], **details})
        except OSError as error:
            self._link.log(f"The system helper can't be asked: {error}.")
            return "no_answer"
        self._link.log(f"The system helper was asked for: {job['do']}.")
        ends = time.monotonic() + TAKE_SECONDS
        while (await self._helpers_job()).get("id") != job["id"]:
            if time.monotonic() > ends:
                await asyncio.to_thread(self.helper.withdraw)  # or it could strike during a later run
                return "no_answer"
            await asyncio.sleep(LOOK_SECONDS)
        return None

    async def _until_over(self) -> str | None:
        while (state := (await self._helpers_job()).get("state")) == "working":
            await asyncio.sleep(LOOK_SECONDS)
        return state

    async def _helpers_job(self) -> Job:
        status = await asyncio.to_thread(self.helper.status)
        return (status and status["job"]) or {}

    async def _drop_upload(self) -> None:
        with suppress(OSError):
            await asyncio.to_thread(self.helper.upload.unlink)

    @property
    def _playing(self) -> bool:
        return self._link.snapshot.status in ("running", "paused")


JOBS = web.AppKey("jobs", Jobs)
