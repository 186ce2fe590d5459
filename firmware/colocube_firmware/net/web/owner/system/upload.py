"""Takes a release file from the browser to the disk, never holding it in memory."""

import asyncio
import os
import shutil
from pathlib import Path
from typing import IO

from aiohttp import web

from colocube_firmware.common.words import Text
from colocube_firmware.net.web.refusals import Refusal

LARGEST = 300 << 20
SPARE_BYTES = 100 << 20
"""Games must still be saved."""
STALL_SECONDS = 30.0
_CHUNK = 1 << 18


async def receive(request: web.Request, path: Path) -> None:
    """Leaves the whole file or none."""
    try:
        await asyncio.to_thread(_require_room, path, request.content_length or 0)
        with await asyncio.to_thread(path.open, "wb") as file:
            while chunk := await asyncio.wait_for(request.content.read(_CHUNK), STALL_SECONDS):
                await asyncio.to_thread(_add, path, file, chunk)
            await asyncio.to_thread(_store, file)
    except BaseException as error:
        await asyncio.shield(asyncio.to_thread(path.unlink, missing_ok=True))
        if isinstance(error, TimeoutError | ConnectionError | web.RequestPayloadError):
            raise Refusal(408, Text("The upload broke off. Try again, near the prop.")) from None
        if isinstance(error, OSError):
            raise Refusal(
                507, Text("The prop can't store the file: {cause}.", cause=error.strerror)
            ) from None
        raise


def _add(path: Path, file: IO[bytes], chunk: bytes) -> None:
    _require_room(path, len(chunk), file.tell())
    file.write(chunk)


def _store(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def _require_room(path: Path, more: int, so_far: int = 0) -> None:
    if so_far + more > LARGEST:
        raise Refusal(413, Text("That file is too large to be a Colocube release."))
    if shutil.disk_usage(path.parent).free < more + SPARE_BYTES:
        raise Refusal(507, Text("There is too little free space on the prop's card."))
