"""The speaker's sounds, for a browser to play."""

import asyncio

from aiohttp import hdrs, web

from colocube_firmware.net.link import Link
from colocube_firmware.render.sounds import file_of
from colocube_firmware.store.swap import THEME


async def sound_file(link: Link, name: str, own: bool = True) -> web.FileResponse:
    path = await asyncio.to_thread(file_of, name, link.state_dir / THEME if own else None)
    return web.FileResponse(path, headers={hdrs.CONTENT_TYPE: "audio/wav", hdrs.CACHE_CONTROL: "no-cache"})
