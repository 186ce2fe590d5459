"""Opening one connection to the broker, and saying why it failed."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

import aiomqtt
from aiomqtt.exceptions import MqttConnectError

from colocube_firmware.common.errors import Failure
from colocube_firmware.config.room import MqttSection
from colocube_firmware.net.room.client import Client
from colocube_firmware.net.room.dialect import Message
from colocube_firmware.net.room.trouble import out_of_reach

ANSWER_SECONDS = 5.0
# The broker publishes the will after one and a half of these without a word.
KEEPALIVE_SECONDS = 10
MOST_UNREAD = 200

_BAD_LOGIN = (134, 135)
# What the client has to say reaches the user as a fault, and not once more for each message.
_SILENT = logging.Logger("mqtt", logging.CRITICAL)


@asynccontextmanager
async def connection(
    settings: MqttSection,
    client_id: str,
    will: Message | None = None,
    in_good_order: Callable[[], bool] = lambda: True,
    timeout: float = ANSWER_SECONDS,
) -> AsyncIterator[aiomqtt.Client]:
    """Unless it ends `in_good_order`, the line is cut, so that the broker publishes the will."""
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
        will=will and aiomqtt.Will(will.topic, will.payload, qos=1, retain=will.retain),
        keepalive=KEEPALIVE_SECONDS,
        timeout=timeout,
        max_queued_incoming_messages=MOST_UNREAD,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        logger=_SILENT,
    )
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(client)
        except aiomqtt.MqttError as error:
            client.cut()
            raise Failure(_not_connected(settings, error)) from None
        except asyncio.CancelledError:
            client.disown()
            raise
        try:
            yield client
        finally:
            if not in_good_order():
                client.cut()


def broker_name(settings: MqttSection) -> str:
    return f"MQTT broker at {settings.host}:{settings.port}"


def explain(settings: MqttSection, error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        return explain(settings, error.exceptions[0])
    if isinstance(error, Failure):
        return str(error)
    if isinstance(error, aiomqtt.MqttError):
        return (
            f"The {broker_name(settings)} dropped the connection. If it keeps doing so, check that no other "
            "prop has the same prop.id."
        )
    return f"The {broker_name(settings)} {out_of_reach(error)}"


def _not_connected(settings: MqttSection, error: aiomqtt.MqttError) -> str:
    if isinstance(error, MqttConnectError):
        if error.rc in _BAD_LOGIN:
            why = "refuses the login. Check mqtt.username and mqtt.password."
        else:
            why = f"turns the prop away ({error.rc})."
    elif isinstance(error.__context__, OSError) and str(error) != "Operation timed out":
        why = out_of_reach(error.__context__)
    else:
        why = "takes the connection but does not answer. Check mqtt.port and mqtt.tls."
    return f"The {broker_name(settings)} {why}"


def _trust(ca_file: str | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        why = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise Failure(f"mqtt.ca_file can't be read ({why}). Check its path and permissions.") from None
