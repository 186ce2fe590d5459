"""Keeps the room's links as the settings want them. Their libraries are loaded only if there are any."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.net.link import Link

Opener = Callable[[Link], AbstractAsyncContextManager[None]]


@asynccontextmanager
async def room_links(link: Link) -> AsyncIterator[None]:
    """Each is begun anew only when its own settings change, since that empties its queue."""
    tasks = [
        asyncio.create_task(_keep(link, "mqtt", _mqtt, _mqtt_settings)),
        asyncio.create_task(_keep(link, "webhooks", _webhooks, lambda config: config.webhooks)),
    ]
    await asyncio.sleep(0)  # both are watching before the first event is handed out
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _keep(link: Link, part: str, opener: Opener, settings_in: Callable[[Config], object]) -> None:
    changed = asyncio.Event()
    link.watch(lambda snapshot, news: changed.set())
    while True:
        config = link.config
        with link.passing_watchers():
            async with AsyncExitStack() as stack:
                try:
                    if settings_in(config):
                        await stack.enter_async_context(opener(link))
                except Exception as error:  # the pages stay up, so that the owner can put it right
                    link.report(
                        part, Text("The link to the room could not start: {cause}", cause=repr(error))
                    )
                while link.config is config or settings_in(link.config) == settings_in(config):
                    await changed.wait()
                    changed.clear()
        link.report(part, None)


def _mqtt_settings(config: Config) -> object:
    """Home Assistant's discovery describes much of the prop."""
    return config.mqtt.host and (config if config.mqtt.home_assistant else (config.mqtt, config.prop.id))


def _mqtt(link: Link) -> AbstractAsyncContextManager[None]:
    from colocube_firmware.net.room.mqtt.links import mqtt

    return mqtt(link)


def _webhooks(link: Link) -> AbstractAsyncContextManager[None]:
    from colocube_firmware.net.room.webhooks.links import webhooks

    return webhooks(link)
