"""Opening one connection to the broker, and finding out why it failed."""

import asyncio
import logging
import math
import secrets
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace

import aiomqtt
from aiomqtt.exceptions import MqttConnectError

from colocube_firmware.common.errors import Failure
from colocube_firmware.common.tls import trusting, why_unusable
from colocube_firmware.config.room import MqttSection
from colocube_firmware.net.room.mqtt.client import Client, HungUp, WrongProtocol
from colocube_firmware.net.room.mqtt.dialect import Message
from colocube_firmware.net.room.trouble import out_of_reach

ANSWER_SECONDS = 5.0
# The broker publishes the will after one and a half of these without a word.
KEEPALIVE_SECONDS = 10
LEAST_PACKET_LIMIT = 16384

_BAD_LOGIN = (134, 135)
# What the client has to say reaches the user as a fault, and not once more for each message.
_SILENT = logging.Logger("mqtt", logging.CRITICAL)
# aiomqtt's own time-outs can swallow a cancellation on Python 3.11, so asyncio.timeout stands in.
_NO_TIMEOUT = math.inf


@asynccontextmanager
async def connection(
    settings: MqttSection,
    client_id: str,
    will: Message,
    in_good_order: Callable[[], bool] = lambda: True,
    timeout: float = ANSWER_SECONDS,
) -> AsyncIterator[Client]:
    """Unless it ends `in_good_order`, the line is cut, so that the broker publishes the will."""
    last_words = aiomqtt.Will(will.topic, will.payload, qos=1, retain=will.retain)
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(_opened(settings, client_id, last_words, timeout))
        except HungUp:
            why = await _why_hung_up(settings, client_id, last_words, timeout)
            raise Failure(f"The {broker_name(settings)} {why}") from None
        except aiomqtt.MqttError as error:
            raise Failure(f"The {broker_name(settings)} {_why_not_connected(error)}") from None
        try:
            yield client
        finally:
            if not in_good_order():
                client.cut()


async def publish(client: Client, message: Message) -> None:
    async with asyncio.timeout(ANSWER_SECONDS):
        await client.publish(message.topic, message.payload, 1, message.retain, timeout=_NO_TIMEOUT)


async def subscribe(client: Client, topics: Sequence[str]) -> list[str]:
    """Returns the topics that the broker openly refuses."""
    # At QoS 1 a broker holds messages in one short queue for all topics, which a flood on any overflows.
    # It would gain nothing either: a message is sent again only in a session that outlasts its connection.
    async with asyncio.timeout(ANSWER_SECONDS):
        codes = await client.subscribe([(topic, 0) for topic in topics], timeout=_NO_TIMEOUT)
    return [topic for topic, code in zip(topics, codes, strict=True) if code not in (0, 1)]


async def refuses_size(settings: MqttSection, echo: Message, size: int) -> bool:
    """Whether the broker takes `echo` as it is, and hangs up on it when it is padded to `size`.

    MQTT 3.1.1 has no way to say why a connection is dropped, so this is tried on one that nobody shares.
    """
    took_small = False
    try:
        async with (
            _opened(settings, visitor_id(), None, ANSWER_SECONDS) as client,
            asyncio.TaskGroup() as group,
        ):
            watch = group.create_task(client.lost())
            await publish(client, echo)
            took_small = True
            await publish(client, echo._replace(payload=echo.payload + " " * (size - echo.size)))
            watch.cancel()
    except Exception as error:
        return took_small and dropped(error)
    return False


def visitor_id() -> str:
    """Under the prop's own client id, the broker would throw the running prop off."""
    return f"colocube.check.{secrets.token_hex(3)}"


def broker_name(settings: MqttSection) -> str:
    return f"MQTT broker at {settings.host}:{settings.port}"


def dropped(error: BaseException) -> bool:
    return isinstance(_first(error), aiomqtt.MqttError)


def explain(settings: MqttSection, error: BaseException) -> str:
    if isinstance(error := _first(error), Failure):
        return str(error)
    if dropped(error):
        return (
            f"The {broker_name(settings)} dropped the connection. If it keeps doing so, check that no other "
            "prop has the same prop.id."
        )
    return f"The {broker_name(settings)} {out_of_reach(error)}"


def unreadable(settings: MqttSection, topics: Sequence[str]) -> str:
    return f"The {broker_name(settings)} won't let the prop read {', '.join(topics)}. Check its access list."


def unheard(settings: MqttSection, topic: str) -> str:
    return (
        f"The {broker_name(settings)} does not pass the prop's own messages back to it, so the room and the "
        f"prop may not hear each other. In its access list (acl_file in Mosquitto), let the prop read and "
        f"write {topic.rpartition('/')[0]}/#."
    )


def too_big(settings: MqttSection, message: Message) -> str:
    return (
        f"The {broker_name(settings)} hangs up on a message as large as that on {message.topic} "
        f"({message.size} bytes), so it is left out. Raise the broker's limit (max_packet_size in Mosquitto) "
        f"to at least {LEAST_PACKET_LIMIT}, and restart the broker."
    )


@asynccontextmanager
async def _opened(
    settings: MqttSection, client_id: str, will: aiomqtt.Will | None, timeout: float
) -> AsyncIterator[Client]:
    assert settings.host
    client = Client(
        settings.host,
        settings.port,
        username=settings.username,
        password=settings.password,
        tls_context=await asyncio.to_thread(_trust, settings.ca_file) if settings.tls else None,
        identifier=client_id,
        # With a session, commands sent while the prop was off would be obeyed when it came back.
        clean_session=True,
        will=will,
        keepalive=KEEPALIVE_SECONDS,
        timeout=timeout,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        logger=_SILENT,
    )
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(client)
        except aiomqtt.MqttError:
            client.cut()
            raise
        except asyncio.CancelledError:
            client.disown()
            raise
        yield client


async def _why_hung_up(settings: MqttSection, client_id: str, will: aiomqtt.Will, timeout: float) -> str:
    """A broker hangs up on a will that asks for what it lacks, so ask for less until it stops."""
    causes = [
        (will, "closed the connection at once, but takes it now."),
        (
            replace(will, retain=False),
            "does not keep retained messages, which the prop needs. Switch them on (retain_available true in "
            "Mosquitto).",
        ),
        (
            replace(will, retain=False, qos=0),
            "does not take messages at QoS 1, which the prop needs. Allow them (max_qos in Mosquitto).",
        ),
    ]
    for lesser, cause in causes:
        with suppress(aiomqtt.MqttError):
            async with _opened(settings, client_id, lesser, timeout):
                return cause
    return (
        "closes the connection at once. Check mqtt.port and mqtt.tls, and whether its log says that it has "
        "too many connections."
    )


def _why_not_connected(error: aiomqtt.MqttError) -> str:
    if isinstance(error, WrongProtocol):
        return "refuses the prop's protocol, MQTT 3.1.1. Allow it, and check mqtt.port and mqtt.tls."
    if isinstance(error, MqttConnectError):
        if error.rc in _BAD_LOGIN:
            return "refuses the login. Check mqtt.username and mqtt.password."
        return f"turns the prop away ({error.rc})."
    if isinstance(error.__context__, OSError) and str(error) != "Operation timed out":
        return out_of_reach(error.__context__)
    return "takes the connection but does not answer. Check mqtt.port and mqtt.tls."


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _trust(ca_file: str | None) -> ssl.SSLContext:
    try:
        return trusting(ca_file)
    except OSError as error:
        why = why_unusable(error)
        raise Failure(f"mqtt.ca_file can't be read ({why}). Check its path and permissions.") from None
