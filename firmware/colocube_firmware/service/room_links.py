"""Keeps the room's links as the settings want them. Their libraries are loaded only if there are any."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from colocube_firmware.config import Config
from colocube_firmware.net.link import Link


@asynccontextmanager
async def room_links(link: Link) -> AsyncIterator[None]:
    up, changed = asyncio.Event(), asyncio.Event()
    link.watch(lambda snapshot, news: changed.set())
    task = asyncio.create_task(_keep(link, up, changed))
    task.add_done_callback(lambda _: up.set())
    await up.wait()
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _keep(link: Link, up: asyncio.Event, changed: asyncio.Event) -> None:
    while True:
        config = link.config
        with link.passing_watchers():
            async with AsyncExitStack() as stack:
                try:
                    if config.mqtt.host or config.webhooks:
                        from colocube_firmware.net.room import connect

                        await stack.enter_async_context(connect(link))
                except Exception as error:  # the pages stay up, so that the owner can put it right
                    link.report("network", f"The room's links could not start: {error!r}")
                up.set()
                while link.config is config or _matters(link.config) == _matters(config):
                    await changed.wait()
                    changed.clear()
        for part in ("mqtt", "webhooks", "network"):
            link.report(part, None)


def _matters(config: Config) -> object:
    """Home Assistant's discovery describes much of the prop."""
    return config if config.mqtt.home_assistant else (config.mqtt, config.webhooks, config.prop.id)
