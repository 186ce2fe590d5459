"""The owner's Test buttons. Unlike the doctor's probe, these really call a webhook and send a message."""

import asyncio
from collections.abc import Sequence
from typing import Any, TypeVar

from colocube_firmware.common.errors import BadInput, quoted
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
"""`ok`, and what happened in `en` and in `ja`."""


async def try_out(config: Config, state: State, key: str, entry: int) -> Outcome:
    if key == "webhooks":
        return await _call(_nth(config.webhooks, entry), state)
    rules = {"mqtt": [None], "mqtt.send": config.mqtt.send, "mqtt.receive": config.mqtt.receive}
    if key not in rules:
        raise BadInput(f"{quoted(key)} has no test. These have: {', '.join(rules)} and webhooks.")
    rule = _nth(rules[key], entry)
    if not config.mqtt.host:
        return _bad("Type the broker's address first.", "先にブローカーのアドレスを入力してください。")
    if rule:
        return await _try_rule(config, rule, state)
    if problem := await broker_problem(config):
        return _no_broker(problem)
    return _good(
        "The broker let the prop in, and passed its message on.", "ブローカーと正しく通信できました。"
    )


async def _call(hook: WebhookSection, state: State) -> Outcome:
    kind = _event_type(hook.events)
    event = {"type": kind, "id": state["id"], "run": state["run"], "seq": 0, "test": True}
    try:
        reader, writer = await Address.of(hook.url).connect(hook.timeout)
        writer.write(request(hook, state, event))
        status = await answer(reader, writer, hook.timeout)
    except (OSError, EOFError, ValueError) as error:
        problem = f"The receiver {out_of_reach(error)}"
        return _bad(
            problem,
            f"相手から応答がありません。アドレスと、相手が動いているかを確認してください。\n{problem}",
        )
    if status is None or status < 300:
        return _good(
            f'It was called as for "{kind}", and took the call.',
            f"「{kind}」として呼び出し、受け付けられました。",
        )
    if status < 400:
        return _bad(
            f"It answered {status}, which points to another address. If it didn't act, type that address.",
            f"別のアドレスへの転送（{status}）が返りました。相手が動かなかったら、転送先を入力してください。",
        )
    return _bad(
        f"It was reached, but refused with status {status}. Check the address, the method and any key.",
        f"接続できましたが、ステータス {status} で断られました。アドレス、メソッド、キーを確認してください。",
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
        return _no_broker(broker.explain(config.mqtt, error))
    return _good(f"The broker took {payload} on {topic}.", f"{topic} に {payload} を送りました。")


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
        return _bad(
            f"The broker won't let the prop read {topic}.", f"ブローカーが {topic} の受信を許可していません。"
        )
    await within(LISTEN_SECONDS, fitted)
    if not heard:
        return _bad(
            f"Nothing came on {topic}. Test again, and have it sent within {LISTEN_SECONDS:g} seconds.",
            f"{topic} には何も届きませんでした。もう一度テストし、{LISTEN_SECONDS:g}秒以内に送ってください。",
        )
    text = quoted(heard[0], 200)
    if fitted.is_set():
        return _good(f"{text} came, and fits this rule.", f"{text} が届きました。このルールに合っています。")
    return _bad(
        f"{text} came, which this rule doesn't wait for.", f"{text} が届きましたが、このルールに合いません。"
    )


def _nth(entries: Sequence[T], position: int) -> T:
    if not 0 <= position < len(entries):
        raise BadInput("There is no such entry to test.")
    return entries[position]


def _event_type(events: tuple[str, ...]) -> str:
    """For "all", one that no room acts on."""
    return next((name for name in events if name != "all"), "notice")


def _no_broker(problem: str) -> Outcome:
    return _bad(
        problem, f"ブローカーと通信できません。アドレス、ポート、パスワードを確認してください。\n{problem}"
    )


def _good(english: str, japanese: str) -> Outcome:
    return {"ok": True, "en": english, "ja": japanese}


def _bad(english: str, japanese: str) -> Outcome:
    return {"ok": False, "en": english, "ja": japanese}
