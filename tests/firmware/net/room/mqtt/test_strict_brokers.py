"""Brokers that refuse something, and don't say so. The console and `colocube doctor` name the cause."""

import json
import signal
import socketserver
import threading
from pathlib import Path

import pytest

from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import Mute
from colocube_firmware.net.room.mqtt import echo
from colocube_firmware.net.room.mqtt.broker import LEAST_PACKET_LIMIT
from colocube_firmware.net.room.mqtt.home_assistant import discovery
from tests.firmware.harness import eventually
from tests.firmware.net.room.mqtt.test_access import problem
from tests.firmware.net.room.mqtt.test_outages import fault

DISCOVERY = "homeassistant/device/cube/config"


def hurry_the_echo(monkeypatch):
    """For where none is to come. If one does after all, however late, it clears the fault."""
    monkeypatch.setattr(echo, "ECHO_SECONDS", 0.05)
    monkeypatch.setattr(echo, "ASK_AGAIN_AFTER", 0.05)


@pytest.mark.parametrize(
    ("setting", "cause"), [("retain_available false", "retain_available true"), ("max_qos 0", "QoS 1")]
)
def test_a_broker_that_lacks_what_the_prop_needs(absent_broker, plug_in, setting, cause):
    rig = plug_in(absent_broker.start(setting).toml)
    assert cause in eventually(lambda: fault(rig))
    assert problem(absent_broker.toml) == fault(rig)
    absent_broker.stop()
    absent_broker.start().room().expect_state(faults=[])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"", "closes the connection at once"),
        (b"\x20\x02\x00\x01", "refuses the prop's protocol, MQTT 3.1.1"),
        (b"\x20\x02\x00\x03", "turns the prop away (Server unavailable)"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "mqtt.port"),
        (b"SSH-2.0-OpenSSH_9.2p1 Debian-2+deb12u3\r\n" * 9, "mqtt.port"),
    ],
)
def test_a_server_that_ends_the_connection_in_its_first_words(plug_in, answer, cause, caplog):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(1000)
            self.request.sendall(answer)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True  # a prop that stops while connecting never says its first words
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        toml = f'[mqtt]\nhost = "127.0.0.1"\nport = {server.server_address[1]}'
        rig = plug_in(toml)
        found = [eventually(lambda: fault(rig)), problem(toml)]
        rig.unplug()
        server.shutdown()
    assert all(cause in text and "does not answer" not in text for text in found), found
    assert caplog.text == ""


def test_a_message_over_the_brokers_limit_is_left_out_until_the_limit_is_raised(absent_broker, plug_in):
    room = absent_broker.start("max_packet_size 4096").room()
    toml = absent_broker.toml + "home_assistant = true"
    rig = plug_in(toml)
    room.expect_state(status="idle")
    room.command("start")
    (shown,) = room.expect_state(status="running")["faults"]
    assert all(part in shown["message"] for part in (DISCOVERY, "max_packet_size", "16384"))
    assert problem(toml) == shown["message"]
    room.send("homeassistant/status", "online")
    room.command("pause")
    room.expect_state(status="paused")
    assert room.texts("colocube/cube/availability") == ["online", "offline", "online"]
    assert "prop.id" not in str(rig.news)
    absent_broker.stop()
    room = absent_broker.start(f"max_packet_size {LEAST_PACKET_LIMIT}").room()
    room.expect_state(faults=[])
    assert json.loads(room.last(DISCOVERY))["cmps"]
    assert problem(toml) is None


def test_the_stated_minimum_holds_the_largest_discovery():
    config = parse_config(
        f'[prop]\nid = "{"x" * 32}"\ndice = true\n[lock]\npin = 23\n[mqtt]\ndiscovery_prefix = "{"y" * 200}"'
    )
    assert discovery(config).size + 10 < LEAST_PACKET_LIMIT
    assert f"max_packet_size {LEAST_PACKET_LIMIT}" in (Path(__file__).parents[5] / "docs/room.md").read_text()


@pytest.fixture
def allow(absent_broker, tmp_path):
    """Sets the access list. A broker that is running reloads it, and drops nobody."""

    def allow(*topics):
        (tmp_path / "acl").write_text("".join(f"topic {topic}\n" for topic in topics))
        if absent_broker.process:
            absent_broker.process.send_signal(signal.SIGHUP)
        else:
            absent_broker.start(f"acl_file {tmp_path}/acl")
        return absent_broker

    return allow


@pytest.mark.parametrize("allowed", ["other/#", "read colocube/#", "write colocube/#"])
def test_the_prop_notices_that_it_cannot_hear_itself(allow, plug_in, monkeypatch, allowed):
    hurry_the_echo(monkeypatch)
    broker = allow(allowed)
    rig = plug_in(broker.toml)
    assert "read and write colocube/cube/#" in eventually(lambda: fault(rig))
    assert problem(broker.toml) == fault(rig)
    allow("colocube/cube/#")
    eventually(lambda: not fault(rig))
    room = broker.room()
    room.expect("colocube/cube/availability", "online")
    room.expect_state(faults=[])


def test_an_access_list_that_is_tightened_later_is_noticed(allow, plug_in, monkeypatch):
    broker = allow("colocube/cube/#")
    assert problem(broker.toml) is None
    rig = plug_in(broker.toml)
    broker.room().expect_state(faults=[])
    hurry_the_echo(monkeypatch)
    allow("other/#")
    eventually(lambda: "Reloading config" in broker.log())
    rig.command(Mute())
    eventually(lambda: "access list" in fault(rig))


def test_xcapes_own_topics_are_listened_for_too(allow, plug_in, monkeypatch):
    hurry_the_echo(monkeypatch)
    rig = plug_in(allow("colocube/cube/#").toml + 'xcape.room = "Lab"')
    eventually(lambda: "Room/Lab/Props/cube/#" in fault(rig))
