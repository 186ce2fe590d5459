"""Connects the prop to room-control software, by MQTT and by webhooks."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from colocube_firmware.net.link import Link


@asynccontextmanager
async def connect(link: "Link") -> AsyncIterator[None]:
    """Returns at once. Each client library is loaded only if the config asks for it."""
    async with AsyncExitStack() as stack:
        if link.config.mqtt.host:
            from colocube_firmware.net.room.mqtt.links import mqtt

            await stack.enter_async_context(mqtt(link))
        if link.config.webhooks:
            from colocube_firmware.net.room.webhooks.links import webhooks

            await stack.enter_async_context(webhooks(link))
        yield
