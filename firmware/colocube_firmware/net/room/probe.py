"""What `colocube doctor` asks of the room. Nothing that it sends is a command or an event."""

import asyncio

from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.config.room import NO_HOST, MqttSection, WebhookSection
from colocube_firmware.net.room.trouble import out_of_reach
from colocube_firmware.net.room.webhooks.exchange import Address

Finding = tuple[str, str | None]


def probe(config: Config) -> list[Finding]:
    """What was checked, each with its problem and the fix, or with None. It blocks."""
    return asyncio.run(_probe(config))


async def _probe(config: Config) -> list[Finding]:
    checks = [_broker(config)] if config.mqtt != MqttSection() else []
    checks += [_webhook(number, hook) for number, hook in enumerate(config.webhooks, 1)]
    return await asyncio.gather(*checks)


async def _broker(config: Config) -> Finding:
    if not config.mqtt.host:
        return "MQTT", NO_HOST
    from colocube_firmware.net.room.mqtt.checkup import broker_problem

    return "MQTT", await broker_problem(config)


async def _webhook(number: int, hook: WebhookSection) -> Finding:
    """Only its name is looked up: a small device may act on any request, and hang on an empty connection."""
    what, address = Text("Webhook {number}'s address", number=number), Address.of(hook.url)
    try:
        await asyncio.get_running_loop().getaddrinfo(address.host, address.port)
    except (OSError, ValueError) as error:
        return what, out_of_reach(Text("The receiver of webhook {number}", number=number), error)
    return what, None
