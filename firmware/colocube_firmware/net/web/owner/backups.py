"""Downloading a backup, and restoring one into the running prop."""

import asyncio
import shutil
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any
from weakref import WeakKeyDictionary

from aiohttp import hdrs, web

from colocube_engine import NotNow
from colocube_firmware.common.errors import Failure
from colocube_firmware.common.values import whole
from colocube_firmware.common.words import Text
from colocube_firmware.net.link import Busy, Link
from colocube_firmware.net.web.arguments import query_value
from colocube_firmware.net.web.context import LINK, SCOREBOARD_CHANGED
from colocube_firmware.net.web.owner.settings import saving
from colocube_firmware.net.web.owner.settings.refusals import NotSaved
from colocube_firmware.net.web.owner.settings.routes import stay_signed_in
from colocube_firmware.net.web.refusals import Refusal, not_now
from colocube_firmware.prop.restore import DURING_A_RUN, Restore
from colocube_firmware.store import swap
from colocube_firmware.store.backup import LARGEST, write_backup
from colocube_firmware.store.database import FILE_NAME
from colocube_firmware.store.restore import NOTES, Restoring
from colocube_firmware.store.unpacking import BadBackup, require_room

STALL_SECONDS = 30.0
_CHUNK = 1 << 18
_NUMBER = whole(1, 10**9)
_AT_WORK: WeakKeyDictionary[Link, asyncio.Lock] = WeakKeyDictionary()


async def _backup(request: web.Request) -> web.StreamResponse:
    link, name = request.app[LINK], f"colocube-{request.app[LINK].config.prop.id}"
    config_file, state_dir = link.config_file, link.state_dir
    if number := query_value(request, "replaced", _NUMBER, 0):
        if not (folder := (await asyncio.to_thread(swap.replaced, state_dir)).get(number)):
            raise Refusal(404, Text("What restore {number} replaced is not kept.", number=number))
        config_file, state_dir, name = folder / swap.CONFIG, folder, f"{name}-replaced-{number}"
    else:
        config_file = saving.config_file(link)
    async with _alone(link):
        file = await asyncio.to_thread(_zipped, config_file, state_dir, link.state_dir)
    with file:
        disposition = f'attachment; filename="{name}-{time.strftime("%Y%m%d-%H%M")}.zip"'
        response = web.StreamResponse(headers={hdrs.CONTENT_DISPOSITION: disposition})
        response.content_type, response.content_length = "application/zip", file.tell()
        file.seek(0)
        await response.prepare(request)
        while chunk := await asyncio.to_thread(file.read, _CHUNK):
            async with asyncio.timeout(STALL_SECONDS):
                await response.write(chunk)
    return response


def _zipped(config_file: Path, state_dir: Path, near: Path) -> IO[bytes]:
    """A file with no name, so that nothing is left of it, however the download ends."""
    try:
        with _scratch(near, state_dir / FILE_NAME) as scratch:
            file = TemporaryFile(dir=scratch.parent)  # noqa: SIM115
            try:
                write_backup(file, config_file if config_file.exists() else None, state_dir, scratch)
            except BaseException:
                file.close()
                raise
            return file
    except OSError as error:
        raise Failure(Text("No backup was made: {error}.", error=error)) from None


@contextmanager
def _scratch(state_dir: Path, history: Path) -> Iterator[Path]:
    """A Pi's /tmp may be memory, so it serves only when the card is full or read-only."""
    folder = state_dir / swap.SCRATCH
    try:
        require_room(state_dir, 2 * history.stat().st_size if history.exists() else 0)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(0o700)
    except (OSError, BadBackup):
        with TemporaryDirectory(prefix="colocube-") as elsewhere:
            yield Path(elsewhere)
        return
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


async def _replaced(request: web.Request) -> web.Response:
    def listed() -> list[dict[str, Any]]:
        folders = reversed(swap.replaced(request.app[LINK].state_dir).items())
        return [{"number": n, "at": round((folder / swap.CONFIG).stat().st_mtime)} for n, folder in folders]

    return web.json_response({"replaced": await asyncio.to_thread(listed)})


async def _restore(request: web.Request) -> web.StreamResponse:
    link = request.app[LINK]
    try:
        # A browser that goes away must not leave the prop with one state and the disk with another.
        done = await asyncio.shield(_receive_and_restore(request))
    except BadBackup as bad:
        raise NotSaved(
            400,
            str(bad),
            reason=bad.reason,
            details=list(map(str, bad.details)),
            detail_words=list(bad.details),
        ) from None
    except NotNow as error:
        raise NotSaved(409, not_now(error), reason="playing") from None
    for changed in request.app[SCOREBOARD_CHANGED]:
        changed()
    link.log(f"The owner restored a backup with {done.contents.runs:,} runs.")
    answer = {"runs": done.contents.runs, "notes": {note: NOTES[note] for note in done.notes}}
    return await stay_signed_in(request, web.json_response(answer))


async def _receive_and_restore(request: web.Request) -> Restoring:
    link = request.app[LINK]
    config_file = saving.config_file(link)
    _refuse_during_a_run(link)
    async with _alone(link):
        with closing(await _received(request)) as upload:
            restoring = await asyncio.to_thread(Restoring, upload, link.state_dir, config_file)
        async with saving.TURNS.setdefault(link, asyncio.Lock()):
            await asyncio.to_thread(restoring.make_ready, link.config)
            await asyncio.to_thread(restoring.commit)
            try:
                await link.command(Restore(restoring.config, restoring.contents.memory))
            except (NotNow, Busy):  # a run has begun meanwhile
                await asyncio.to_thread(restoring.take_back)
                raise
        await _swapped(link)
        await asyncio.to_thread(restoring.keep_as_last_good)
    return restoring


async def _received(request: web.Request) -> IO[bytes]:
    state_dir, most = request.app[LINK].state_dir, LARGEST[FILE_NAME]
    if (request.content_length or 0) > most:
        raise BadBackup("oversized")
    try:
        await asyncio.to_thread(require_room, state_dir, request.content_length or 0)
        file = await asyncio.to_thread(lambda: TemporaryFile(dir=state_dir))  # noqa: SIM115

        def add(chunk: bytes) -> None:
            if file.tell() > most:
                raise BadBackup("oversized")
            require_room(state_dir, len(chunk))  # the game must still be saved
            file.write(chunk)

        try:
            while chunk := await asyncio.wait_for(request.content.read(_CHUNK), STALL_SECONDS):
                await asyncio.to_thread(add, chunk)
        except BaseException:
            file.close()
            raise
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise BadBackup("broken", Text("The upload broke off.")) from None
    except OSError as error:
        raise Failure(
            Text(
                "{state_dir} can't be written: {cause}. Nothing has changed.",
                state_dir=state_dir,
                cause=error.strerror,
            )
        ) from None
    return file


async def _swapped(link: Link) -> None:
    """The store's thread moves the files, and a slow card may take longer than a command waits."""
    for _ in range(round(10 * STALL_SECONDS)):
        if not await asyncio.to_thread(swap.is_due, link.state_dir):
            return
        await asyncio.sleep(0.1)
    raise Failure(
        Text("The settings are restored, but the disk has not yet taken the runs. The prop keeps trying.")
    )


def _refuse_during_a_run(link: Link) -> None:
    if link.snapshot.status in ("running", "paused"):
        raise NotNow(DURING_A_RUN)


@asynccontextmanager
async def _alone(link: Link) -> AsyncIterator[None]:
    lock = _AT_WORK.setdefault(link, asyncio.Lock())
    if lock.locked():
        raise NotSaved(409, Text("Not now: another backup or restore is under way."), reason="busy")
    async with lock:
        yield


ROUTES = {
    ("GET", "/api/backup"): _backup,
    ("GET", "/api/restore"): _replaced,
    ("POST", "/api/restore"): _restore,
}
