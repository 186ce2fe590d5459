"""The owner's Test buttons. Unlike the doctor's probe, these really call a webhook and send a message."""

import asyncio
from collections.abc import Sequence
from typing import Any, TypeVar

from colocube_firmware.common.errors import BadInput, quoted
from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.config.room import ReceiveSection, SendSection, WebhookSection
from colocube_firmware.model.templates import fill_body, topic_for
from colocube_firmware.net.room.background import within
from colocube_firmware.net.room.mqtt import broker
from colocube_firmware.net.room.mqtt.checkup import broker_problem
from colocube_firmware.net.room.mqtt.client import Client
from colocube_firmware.net.room.mqtt.dialect import Message, State
from colocube_firmware.net.room.mqtt.matching import matches
from colocube_firmware.net.room.trouble import out_of_reach
from colocube_firmware.net.room.webhooks.exchange import Address, answer, request

LISTEN_SECONDS = 10.0

T = TypeVar("T")
Outcome = dict[str, Any]
"""`ok`, and what happened with a key a language."""


async def try_out(config: Config, state: State, key: str, entry: int) -> Outcome:
    if key == "webhooks":
        return await _call(_nth(config.webhooks, entry), state)
    rules = {"mqtt": [None], "mqtt.send": config.mqtt.send, "mqtt.receive": config.mqtt.receive}
    if key not in rules:
        raise BadInput(f"{quoted(key)} has no test. These have: {', '.join(rules)} and webhooks.")
    rule = _nth(rules[key], entry)
    if not config.mqtt.host:
        return _bad(Text("Type the broker's address first."))
    if rule:
        return await _try_rule(config, rule, state)
    if problem := await broker_problem(config):
        return _bad(problem)
    return _good(Text("The broker let the prop in, and passed its message on."))


async def _call(hook: WebhookSection, state: State) -> Outcome:
    kind = _event_type(hook.events)
    event = {"type": kind, "id": state["id"], "run": state["run"], "seq": 0, "test": True}
    try:
        reader, writer = await Address.of(hook.url).connect(hook.timeout)
        writer.write(request(hook, state, event))
        status = await answer(reader, writer, hook.timeout)
    except (OSError, EOFError, ValueError) as error:
        return _bad(out_of_reach(Text("The receiver"), error))
    if status is None or status < 300:
        return _good(Text('It was called as for "{kind}", and took the call.', kind=kind))
    if status < 400:
        return _bad(
            Text(
                "It answered {status}, which points to another address. If it didn't act, type that address.",
                status=status,
            )
        )
    return _bad(
        Text(
            "It was reached, but refused with status {status}. Check the address, the method and any key.",
            status=status,
        )
    )


async def _try_rule(config: Config, rule: SendSection | ReceiveSection, state: State) -> Outcome:
    topic = topic_for(rule.topic, config.prop.id)
    try:
        async with broker.connection(config.mqtt) as client:
            if isinstance(rule, ReceiveSection):
                return await _listen(client, topic, rule)
            payload = fill_body(rule.payload, state, _event_type(rule.events))
            # Never retained: a trial's "solved" must not greet whoever connects tomorrow.
            await client.publish(Message(topic, payload))
    except Exception as error:
        return _bad(broker.explain(config.mqtt, error))
    return _good(Text("The broker took {payload} on {topic}.", payload=payload, topic=topic))


async def _listen(client: Client, topic: str, rule: ReceiveSection) -> Outcome:
    heard: list[str] = []
    fitted = asyncio.Event()

    def arrive(_: str, payload: bytes, retained: bool) -> None:
        if not retained and not fitted.is_set():  # the prop obeys no message that was left lying
            heard[:] = [payload.decode(errors="replace").strip()]
            if rule.payload is None or matches(rule.payload, heard[0]):
                fitted.set()

    client.on_message = arrive
    if await client.subscribe([topic]):
        return _bad(Text("The broker won't let the prop read {topic}.", topic=topic))
    await within(LISTEN_SECONDS, fitted)
    if not heard:
        return _bad(
            Text(
                "Nothing came on {topic}. Test again, and have it sent within {seconds:g} seconds.",
                topic=topic,
                seconds=LISTEN_SECONDS,
            )
        )
    text = quoted(heard[0], 200)
    if fitted.is_set():
        return _good(Text("{text} came, and fits this rule.", text=text))
    return _bad(Text("{text} came, which this rule doesn't wait for.", text=text))


def _nth(entries: Sequence[T], position: int) -> T:
    if not 0 <= position < len(entries):
        raise BadInput("There is no such entry to test.")
    return entries[position]


def _event_type(events: tuple[str, ...]) -> str:
    """For "all", one that no room acts on."""
    return next((name for name in events if name != "all"), "notice")


def _good(text: Text) -> Outcome:
    return {"ok": True, "words": text}


def _bad(text: str) -> Outcome:
    return {"ok": False, "words": text}
