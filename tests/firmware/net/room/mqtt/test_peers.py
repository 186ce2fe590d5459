import json
from contextlib import asynccontextmanager

import pytest

from colocube_firmware.config.settings import WebSection
from colocube_firmware.net.room.mqtt import peers
from colocube_firmware.net.room.mqtt.client import Client, HungUp
from colocube_firmware.net.room.mqtt.peers import MOST_BYTES, MOST_PEERS, console_link, read_peer
from colocube_firmware.prop.requests import Report
from colocube_firmware.service.room_links import room_links
from tests.firmware.harness import do, eventually, make_rig, networked

IDLE = '{"status":"idle"}'


@pytest.fixture
def seen(broker, room, tmp_path, monkeypatch):
    """The peers of the prop "cube" by id, as a watcher last heard of them."""
    monkeypatch.setattr(peers, "SETTLE_SECONDS", 0.01)
    heard = [()]

    @asynccontextmanager
    async def console(link):
        link.watch_peers(lambda: heard.append(link.peers))
        yield

    rig = make_rig(broker.toml, tmp_path / "cube")
    with networked(rig, console, room_links):
        room.expect_state(status="idle")
        yield lambda: {peer["id"]: peer for peer in heard[-1]}
    rig.close()


def test_another_prop_is_listed_marked_offline_and_removed(seen, broker, room, plug_in):
    red = plug_in(broker.toml + '[prop]\nid = "red"\n[web]\nhost = "red.local"\ntoken = "hush-hush"')
    do(red, "set_next", team="Owls")
    do(red, "start", seconds=90)
    red.post(Report("buzzer", "It is out.", red.now))
    expected = {
        "id": "red", "online": True, "status": "running", "asleep": False, "remaining": 90, "strikes": 0,
        "team": "Owls", "faults": [{"code": "E-03", "message": "It is out."}],
        "console": "http://red.local:8080/console",
    }  # fmt: skip
    eventually(lambda: seen() == {"red": expected})
    broker.stop()
    eventually(lambda: seen() == {})
    broker.start("persistence true")
    eventually(lambda: seen().get("red", {}).get("online") and len(seen()["red"]["faults"]) == 1)
    red.unplug()
    eventually(lambda: not seen()["red"]["online"])
    room.send("colocube/red/state", "", retain=True)
    eventually(lambda: seen() == {})
    assert "hush-hush" not in str(room.heard)


def test_the_list_is_bounded_and_the_offline_give_way(seen, room):
    room.send("colocube/big/state", IDLE + " " * MOST_BYTES)
    room.send("colocube/<b>/state", IDLE)
    room.send("colocube/gone/state", IDLE)
    eventually(lambda: list(seen()) == ["gone"])
    for number in range(MOST_PEERS + 5):
        room.send(f"colocube/p{number}/availability", "online")
        room.send(f"colocube/p{number}/state", IDLE)
    room.send("colocube/p0/state", '{"status":"solved"}')
    eventually(lambda: seen().get("p0", {}).get("status") == "solved")
    assert set(seen()) == {f"p{number}" for number in range(MOST_PEERS)}


@pytest.mark.parametrize(
    ("sent", "link"),
    [
        ("https://[fd00::1]:8443", "https://[fd00::1]:8443/console"),
        ("http://10.0.0.2:8080/hook/solve?token=abc", "http://10.0.0.2:8080/console"),
        ("http://me:secret@10.0.0.2/console", None),
        ("javascript:alert(1)//http://a", None),
        ('http://a" onclick="b', None),
        ("//10.0.0.2/console", None),
    ],
)
def test_a_link_only_ever_leads_to_a_console(sent, link):
    assert read_peer("red", {"state": IDLE.encode(), "console": sent.encode()})["console"] == link


def test_what_a_peer_says_is_cut_to_size():
    for junk in (b"", b"\xff", b"[" * 9999, b'{"status":[]}', b'{"status":"<b>"}'):
        assert read_peer("red", {"state": junk}) is None
    faults = [7, *[{"code": {}, "message": "x" * 999}] * 20]
    said = {
        "status": "idle",
        "remaining": 1e999,
        "strikes": "1",
        "team": "a\n\ud800\u202eb",
        "faults": faults,
    }
    peer = read_peer("red", {"state": json.dumps(said).encode()})
    assert [peer[key] for key in ("remaining", "strikes", "team")] == [None, None, "a b"]
    assert peer["faults"] == [{"code": None, "message": "x" * 300}] * 7


@pytest.mark.parametrize(
    ("host", "to_broker", "link"),
    [
        ("0.0.0.0", "10.0.0.7", "http://10.0.0.7:8080/console"),
        ("0.0.0.0", "127.0.0.1", "http://10.42.0.1:8080/console"),
        ("fd00::7", "10.0.0.7", "http://[fd00::7]:8080/console"),
        ("127.0.0.1", "10.0.0.7", ""),
    ],
)
def test_the_props_own_link(monkeypatch, host, to_broker, link):
    monkeypatch.setattr(peers, "own_addresses", lambda: ["10.42.0.1"])
    assert console_link(WebSection(host=host), to_broker) == link


def test_a_broker_that_hangs_up_on_others_topics_still_serves_the_prop(online, room, monkeypatch):
    subscribe = Client.subscribe

    async def strict(client, topics):
        if any("+" in topic for topic in topics):
            raise HungUp
        return await subscribe(client, topics)

    monkeypatch.setattr(Client, "subscribe", strict)
    online()
    room.command("start")
    room.expect_state(status="running", faults=[])
