"""The owner's sounds: listing, hearing, trying, replacing and removing them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from colocube_engine import NotNow
from colocube_firmware.common.disk import write_atomically
from colocube_firmware.common.errors import Failure
from colocube_firmware.common.words import Text
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.context import LINK, SIMULATED
from colocube_firmware.net.web.owner.settings.refusals import NotSaved
from colocube_firmware.net.web.owner.uploads import received
from colocube_firmware.net.web.refusals import not_now
from colocube_firmware.net.web.sound_files import sound_file
from colocube_firmware.prop.soundtrack import TrySound
from colocube_firmware.render.sounds import (
    LARGEST_UPLOAD,
    LONGEST,
    file_of,
    own_file,
    own_seconds,
    seconds_of,
)
from colocube_firmware.render.sounds.decode import BadSound, converted
from colocube_firmware.store.swap import THEME


async def _list(request: web.Request) -> web.Response:
    link = request.app[LINK]
    folder = link.state_dir / THEME

    def described(name: str) -> dict[str, Any]:
        own = own_seconds(folder, name)
        seconds = round(own or seconds_of(file_of(name, None)) or 0, 2)
        return {"name": name, "own": own is not None, "seconds": seconds, "longest": LONGEST[name]}

    sounds = await asyncio.to_thread(lambda: [described(name) for name in LONGEST])
    return web.json_response(
        {
            **vars(link.config.sound),
            "fault": link.snapshot.faults.get("speaker"),
            "muted": link.snapshot.controls.muted,
            "simulated": request.app[SIMULATED],
            "largest": LARGEST_UPLOAD,
            "sounds": sounds,
        }
    )


async def _hear(name: str, request: web.Request) -> web.StreamResponse:
    return await sound_file(request.app[LINK], name)


async def _try(name: str | None, request: web.Request) -> web.Response:
    link = request.app[LINK]
    if name:
        _refuse_if_unheard(link)
    try:
        await link.command(TrySound(name), wait_for_disk=False)
    except NotNow as error:
        raise NotSaved(409, not_now(error), reason="playing") from None
    return await _list(request)


def _refuse_if_unheard(link: Link) -> None:
    if not link.config.sound.speaker:
        raise NotSaved(409, Text("The speaker is off. Set sound.speaker = true."), reason="off")
    if fault := link.snapshot.faults.get("speaker"):
        raise NotSaved(409, fault, reason="missing")
    if link.snapshot.controls.muted:
        raise NotSaved(409, Text("The prop is muted."), reason="muted")


async def _replace(name: str, request: web.Request) -> web.Response:
    link = request.app[LINK]
    path = own_file(link.state_dir / THEME, name)
    too_large = BadSound("large", f"A sound's file may have {LARGEST_UPLOAD >> 20} MiB at most.")

    def keep(upload: Path) -> None:
        sound = converted(upload, LONGEST[name])
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, sound)

    async def receive_and_keep() -> None:
        with _on_disk():
            async with received(request, LARGEST_UPLOAD, too_large) as upload:
                await asyncio.to_thread(keep, upload)

    try:
        await asyncio.shield(receive_and_keep())  # the lock is held for as long as the decoder runs
    except BadSound as bad:
        status = 413 if bad.reason == "large" else 400
        raise NotSaved(status, f"{bad} The old sound stays.", reason=bad.reason) from None
    link.log(f"The owner replaced the sound {name}.")
    return await _list(request)


async def _remove(name: str, request: web.Request) -> web.Response:
    with _on_disk():
        await asyncio.to_thread(own_file(request.app[LINK].state_dir / THEME, name).unlink, missing_ok=True)
    return await _list(request)


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(
            Text("The sound can't be changed: {cause}. The old one stays.", cause=error.strerror)
        ) from None


ROUTES = {
    ("GET", "/api/sounds"): _list,
    ("POST", "/api/sounds/stop"): partial(_try, None),
    **{
        (method, f"/api/sounds/{name}{more}"): partial(handler, name)
        for name in LONGEST
        for method, more, handler in (
            ("GET", "", _hear),
            ("PUT", "", _replace),
            ("DELETE", "", _remove),
            ("POST", "/try", _try),
        )
    },
}
