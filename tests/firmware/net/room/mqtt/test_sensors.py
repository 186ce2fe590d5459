import json

import pytest

from colocube_firmware.config.room import ReceiveSection
from colocube_firmware.net.room.mqtt.sensors import FILE, Sensors
from tests.firmware.harness import eventually, state

RULE = '[[mqtt.receive]]\ntopic = "door"\npayload = "open"\ncommand = "add_time:1"\non_change = true\n'
SHUT, OPEN = '{"door":{"open":false}}', '{"door":{"open":true},"n":1}'


@pytest.mark.parametrize(
    ("payload", "messages", "acts_on"),
    [
        ("open", "closed open OPEN open closed closed open", [1, 6]),
        ("open", "open open closed open", [3]),
        ("open", "closed open unavailable open Offline  open", [1]),
        ("offline", "online offline offline online offline", [1, 4]),
        ('{"door":{"open":true}}', f'{SHUT} {OPEN} {{"battery":9}} {{"door":{{}}}} boot {OPEN}', [1]),
        (None, "1 1 2 2 unknown 2 1", [2, 6]),
        # A star marks a retained message.
        ("open", "*closed open", [1]),
        ("open", "*open open", []),
        ("open", "closed open *closed open", [1, 3]),
        ("open", "closed *open open open", [2]),
    ],
)
def test_what_counts_as_a_change(tmp_path, payload, messages, acts_on):
    rule = ReceiveSection("door", payload, "wake", True)
    sensors = Sensors([rule], tmp_path, lambda line: None)
    acted = [
        sensors.note(rule, text[1:]) if text.startswith("*") else sensors.begins(rule, text)
        for text in messages.split(" ")
    ]
    assert [n for n, acts in enumerate(acted) if acts] == acts_on


@pytest.mark.parametrize(
    ("last", "retained", "damage", "acts"),
    [
        ("closed", None, None, 1),
        ("open", None, None, 0),
        ("open", "closed", None, 1),
        ("closed", "open", None, 0),
        ("closed", None, b"\xff[", 0),
        ("closed", None, b"[1]", 0),
    ],
)
def test_a_door_that_says_open_after_a_restart(broker, room, plug_in, tmp_path, last, retained, damage, acts):
    rig = plug_in(broker.toml + RULE, tmp_path / "prop")
    room.expect_state(status="idle")
    room.send("door", last)
    eventually((tmp_path / "prop" / FILE).exists)  # with no shut-down to prompt it
    rig.unplug()
    room.expect("colocube/cube/availability", "offline")
    if retained:
        room.send("door", retained, retain=True)
    if damage:
        (tmp_path / "prop" / FILE).write_bytes(damage)
    rig = plug_in(broker.toml + RULE, tmp_path / "prop")
    room.expect("colocube/cube/availability", "online")
    room.command("start")
    for text in ("open", "open", "closed"):
        room.send("door", text)
    room.command("pause")
    room.expect_state(status="paused")
    assert (state(rig)["remaining"], room.events("error")) == (900 + acts, [])


def test_a_reading_that_cannot_be_saved_leaves_no_stale_one(online, room):
    rig = online(RULE)
    saved = rig.writer.path.with_name(FILE)
    room.send("door", "closed")
    eventually(saved.exists)
    assert list(json.loads(saved.read_text()).values()) == [False]
    saved.with_name(f".{saved.name}.new").mkdir()
    room.send("door", "open")
    eventually(lambda: not saved.exists())
    assert any("can't be saved" in line for line in rig.log)
