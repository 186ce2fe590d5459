"""What `colocube doctor` asks of the room. It publishes nothing and sends no request."""

import asyncio
import secrets

from colocube_firmware.config import Config
from colocube_firmware.config.room import NO_HOST, MqttSection, WebhookSection
from colocube_firmware.net.room.address import Address

SECONDS = 3.0

Finding = tuple[str, str | None]


def probe(config: Config) -> list[Finding]:
    """What was checked, each with its problem and the fix, or with None. Blocks for a few seconds at most."""
    return asyncio.run(_probe(config))


async def _probe(config: Config) -> list[Finding]:
    checks = [_broker(config.mqtt)] if config.mqtt != MqttSection() else []
    checks += [_webhook(number, hook) for number, hook in enumerate(config.webhooks, 1)]
    return await asyncio.gather(*checks)


async def _broker(settings: MqttSection) -> Finding:
    if not settings.host:
        return "MQTT", NO_HOST
    from colocube_firmware.net.room import broker

    try:
        # Under the prop's own client id, the broker would throw the running prop off.
        client_id = f"colocube.doctor.{secrets.token_hex(3)}"
        async with asyncio.timeout(SECONDS), broker.connection(settings, client_id, timeout=SECONDS * 2 / 3):
            return "MQTT", None
    except Exception as error:
        return "MQTT", broker.explain(settings, error)


async def _webhook(number: int, hook: WebhookSection) -> Finding:
    problem = await Address.of(hook.url).knock(SECONDS)
    return f"Webhook {number}", problem and f"The receiver of webhook {number} {problem}"
