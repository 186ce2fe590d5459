import asyncio

import pytest

from colocube_firmware.common.words import say
from colocube_firmware.config import parse_config
from colocube_firmware.net.room import trial
from colocube_firmware.net.room.mqtt.client import Client
from tests.firmware.harness import make_rig, state

RULES = """
[[mqtt.send]]
topic = "{id}/result"
events = ["solved"]
payload = "{type}"
retain = true

[[mqtt.receive]]
topic = "door"
payload = "closed"
command = "start"
"""


def tried(toml, key):
    return trial.try_out(parse_config(toml), state(make_rig()), key, 0)


@pytest.mark.parametrize(
    ("status", "ok", "says"), [(200, True, "solved"), (404, False, "404"), (None, False, "hung up")]
)
async def test_a_webhook_is_called_once_and_its_answer_told(status, ok, says):
    calls = []

    async def receive(reader, writer):
        calls.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(f"HTTP/1.1 {status} \r\n\r\n".encode() if status else b"")
        writer.close()

    async with await asyncio.start_server(receive, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/hush_{{type}}"
        outcome = await tried(f'[[webhooks]]\nurl = "{url}"\nmethod = "GET"\ntimeout = "60s"', "webhooks")
    assert [call.split()[1] for call in calls] == [b"/hush_solved"]
    assert (outcome["ok"], says in outcome["words"], "hush" in str(outcome)) == (ok, True, False)


async def test_the_broker_is_tried(absent_broker):
    assert "接続を拒否" in say((await tried(absent_broker.toml, "mqtt"))["words"], "ja")
    assert (await tried(absent_broker.start().toml, "mqtt"))["ok"]


async def test_a_message_is_sent_and_not_kept(broker, room):
    assert (await tried(broker.toml + RULES, "mqtt.send"))["ok"]
    room.expect("cube/result", "solved")
    later = broker.room()
    later.send("after", "it")
    later.expect("after", "it")
    assert later.texts("cube/result") == []


@pytest.mark.parametrize(("payload", "ok"), [("Closed", True), ("open", False)])
async def test_a_rule_says_what_came(broker, room, monkeypatch, payload, ok):
    async def until_a_message_has_come(seconds, fitted):
        room.send("door", payload)
        await came.wait()

    def arrived(*message):
        hand_on(*message)
        came.set()

    came, hand_on = asyncio.Event(), Client._arrived
    monkeypatch.setattr(Client, "_arrived", arrived)
    monkeypatch.setattr(trial, "within", until_a_message_has_come)
    outcome = await tried(broker.toml + RULES, "mqtt.receive")
    assert (outcome["ok"], payload in outcome["words"]) == (ok, True)
