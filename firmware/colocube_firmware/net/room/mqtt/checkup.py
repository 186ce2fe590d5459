"""Tries on the broker what the prop needs of it, beside a prop that may be running."""

import asyncio

from colocube_firmware.config import Config
from colocube_firmware.net.room.background import within
from colocube_firmware.net.room.mqtt import broker
from colocube_firmware.net.room.mqtt import echo as listening
from colocube_firmware.net.room.mqtt.client import Client
from colocube_firmware.net.room.mqtt.dialect import Message, echo_message, root_topic
from colocube_firmware.net.room.mqtt.home_assistant import discovery


async def broker_problem(config: Config) -> str | None:
    settings, echo = config.mqtt, echo_message(config.prop.id)
    # Retained like the prop's own will, but empty, so that nothing is kept if it is ever published.
    will = Message(echo.topic, "", retain=True)
    try:
        async with broker.connection(settings, will=will) as client:
            if not await _hears_the_prop(client, config):
                return broker.unheard(settings, echo.topic)
            if settings.home_assistant:
                largest = discovery(config)
                if await broker.refuses_size(settings, echo, largest.size):
                    return broker.too_big(settings, largest)
    except Exception as error:
        return broker.explain(settings, error)
    return None


async def _hears_the_prop(client: Client, config: Config) -> bool:
    """A running prop's retained `online` is proof enough. Without one, an echo is published."""
    echo, heard = echo_message(config.prop.id), asyncio.Event()
    availability = f"{root_topic(config.prop.id)}/availability"

    def arrive(topic: str, payload: bytes, retained: bool) -> None:
        if topic == echo.topic or payload == b"online":
            heard.set()

    client.on_message = arrive
    # One after the other, so that the retained message is in by the second answer.
    refused = [*await client.subscribe([availability]), *await client.subscribe([echo.topic])]
    if refused:  # a broker that refuses openly shows whether it matters
        return not await client.subscribe([f"{root_topic(config.prop.id)}/command"])
    if not heard.is_set():
        await client.publish(echo)
    return await within(listening.ECHO_SECONDS, heard)
