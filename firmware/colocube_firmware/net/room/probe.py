"""What `colocube doctor` asks of the room. Nothing that it sends is a command or an event."""

import asyncio

from colocube_firmware.config import Config
from colocube_firmware.config.room import NO_HOST, MqttSection, WebhookSection
from colocube_firmware.net.room.webhooks.address import Address

SECONDS = 3.0

Finding = tuple[str, str | None]


def probe(config: Config) -> list[Finding]:
    """What was checked, each with its problem and the fix, or with None. Blocks for a few seconds at most."""
    return asyncio.run(_probe(config))


async def _probe(config: Config) -> list[Finding]:
    checks = [_broker(config)] if config.mqtt != MqttSection() else []
    checks += [_webhook(number, hook) for number, hook in enumerate(config.webhooks, 1)]
    return await asyncio.gather(*checks)


async def _broker(config: Config) -> Finding:
    if not config.mqtt.host:
        return "MQTT", NO_HOST
    from colocube_firmware.net.room.mqtt.checkup import broker_problem

    return "MQTT", await broker_problem(config, SECONDS)


async def _webhook(number: int, hook: WebhookSection) -> Finding:
    problem = await Address.of(hook.url).knock(SECONDS)
    return f"Webhook {number}", problem and f"The receiver of webhook {number} {problem}"
