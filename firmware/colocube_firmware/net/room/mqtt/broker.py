"""Opening one connection to the broker, and finding out why it failed."""

import asyncio
import secrets
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from colocube_firmware.common.errors import Failure
from colocube_firmware.common.tls import trusting, why_unusable
from colocube_firmware.common.words import Text, message_of
from colocube_firmware.config.room import MqttSection
from colocube_firmware.net.room.mqtt.client import Client, HungUp, TurnedAway, WrongProtocol
from colocube_firmware.net.room.mqtt.dialect import Message
from colocube_firmware.net.room.trouble import out_of_reach

LEAST_PACKET_LIMIT = 16384

_BAD_LOGIN = (134, 135)


@asynccontextmanager
async def connection(
    settings: MqttSection, client_id: str | None = None, will: Message | None = None
) -> AsyncIterator[Client]:
    """If the block raises, the line is cut, so that the broker publishes the will.

    Without a `client_id` it is a visitor's: under the prop's own, the broker would throw the prop off.
    """
    tls = await asyncio.to_thread(_trust, settings.ca_file) if settings.tls else None
    client = Client(settings, client_id or f"colocube.check.{secrets.token_hex(3)}", will, tls)
    try:
        try:
            await client.connect()
        except Exception as error:
            raise Failure(_why_not_connected(broker_name(settings), client, error)) from None
        yield client
        await client.say_goodbye()
    finally:
        client.cut()


async def refuses_size(settings: MqttSection, echo: Message, size: int) -> bool:
    """Whether the broker takes `echo` as it is, and hangs up on it when it is padded to `size`.

    MQTT 3.1.1 has no way to say why a connection is dropped, so this is tried on one that nobody shares.
    """
    with suppress(Failure, HungUp, TimeoutError):
        async with connection(settings) as client:
            await client.publish(echo)
            try:
                await client.publish(echo._replace(payload=echo.payload + " " * (size - echo.size)))
            except HungUp:
                return True
    return False


def broker_name(settings: MqttSection) -> Text:
    return Text("The MQTT broker at {host}:{port}", host=settings.host, port=settings.port)


def dropped(error: BaseException) -> bool:
    return isinstance(_first(error), HungUp)


def explain(settings: MqttSection, error: BaseException) -> str:
    if isinstance(error := _first(error), Failure):
        return message_of(error)
    if dropped(error):
        return Text(
            "{who} dropped the connection. If it keeps doing so, check that no other prop has the same "
            "prop.id.",
            who=broker_name(settings),
        )
    return out_of_reach(broker_name(settings), error)


def unreadable(settings: MqttSection, topics: Sequence[str]) -> str:
    return Text(
        "{who} won't let the prop read {topics}. Check its access list.",
        who=broker_name(settings),
        topics=", ".join(topics),
    )


def unheard(settings: MqttSection, topic: str) -> str:
    root = topic.rpartition("/")[0]
    return Text(
        "{who} does not pass the prop's own messages back to it, so the room and the prop may not "
        "hear each other. In its access list (acl_file in Mosquitto), let the prop read and write "
        "{root}/#.",
        who=broker_name(settings),
        root=root,
    )


def too_big(settings: MqttSection, message: Message) -> str:
    return Text(
        "{who} hangs up on a message as large as that on {topic} ({size} bytes), so it is left out. "
        "Raise the broker's limit (max_packet_size in Mosquitto) to at least {least_packet_limit}, "
        "and restart the broker.",
        who=broker_name(settings),
        topic=message.topic,
        size=message.size,
        least_packet_limit=LEAST_PACKET_LIMIT,
    )


def _why_not_connected(who: Text, client: Client, error: Exception) -> str:
    match error:
        case TurnedAway(reason=reason) if reason.value in _BAD_LOGIN:
            return Text("{who} refuses the login. Check mqtt.username and mqtt.password.", who=who)
        case TurnedAway(reason=reason):
            return Text("{who} turns the prop away ({reason}).", who=who, reason=reason)
        case WrongProtocol():
            return Text(
                "{who} refuses the prop's protocol, MQTT 3.1.1. Allow it, and check mqtt.port and mqtt.tls.",
                who=who,
            )
        case HungUp():
            return Text(
                "{who} closes the connection at once. Check mqtt.port and mqtt.tls. It must also allow "
                "retained messages and QoS 1 (retain_available true and max_qos in Mosquitto).",
                who=who,
            )
        case TimeoutError() if client.own_address:
            return Text(
                "{who} takes the connection but does not answer. Check mqtt.port and mqtt.tls.", who=who
            )
    return out_of_reach(who, error)


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _trust(ca_file: str | None) -> ssl.SSLContext:
    try:
        return trusting(ca_file)
    except OSError as error:
        why = why_unusable(error)
        raise Failure(
            Text("mqtt.ca_file can't be read ({why}). Check its path and permissions.", why=why)
        ) from None
