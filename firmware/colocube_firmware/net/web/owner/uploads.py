"""A logo or a sound on its way in. It goes to the disk, as it may be larger than the whole service."""

import asyncio
import errno
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO
from weakref import WeakKeyDictionary

from aiohttp import web

from colocube_firmware.common.words import Text
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.owner.settings.refusals import NotSaved
from colocube_firmware.store.unpacking import SPARE_BYTES

STALL_SECONDS = 30.0
_FILE = "upload"
_CHUNK = 1 << 18
_TURNS: WeakKeyDictionary[Link, asyncio.Lock] = WeakKeyDictionary()


@asynccontextmanager
async def received(request: web.Request, largest: int, too_large: Exception) -> AsyncIterator[Path]:
    """One at a time, since decoding holds tens of megabytes. Raises OSError too."""
    link = request.app[LINK]
    path, turn = link.state_dir / _FILE, _TURNS.setdefault(link, asyncio.Lock())
    if (request.content_length or 0) > largest:
        raise too_large
    if turn.locked():
        raise NotSaved(409, Text("Not now: another file is being uploaded."), reason="busy")

    def add(file: IO[bytes], chunk: bytes) -> None:
        if file.tell() + len(chunk) > largest:
            raise too_large
        if shutil.disk_usage(link.state_dir).free < SPARE_BYTES:  # the game must still be saved
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        file.write(chunk)

    async with turn:
        try:
            with await asyncio.to_thread(lambda: path.open("wb")) as file:
                try:
                    while chunk := await asyncio.wait_for(request.content.read(_CHUNK), STALL_SECONDS):
                        await asyncio.to_thread(add, file, chunk)
                except (TimeoutError, ConnectionError, web.RequestPayloadError):
                    raise NotSaved(
                        400, Text("The upload broke off. Please try again."), reason="broken"
                    ) from None
            yield path
        finally:
            await asyncio.to_thread(path.unlink, missing_ok=True)
