"""The room's links follow the settings, with no restart."""

from colocube_firmware.config import parse_config
from colocube_firmware.net.room.webhooks import links
from colocube_firmware.prop.settings import Reconfigure
from tests.firmware.harness import do, eventually
from tests.firmware.net.room.webhooks.test_webhooks import hook


def test_a_broker_is_joined_and_left(broker, room, plug_in):
    rig = plug_in("")
    rig.command(Reconfigure(parse_config(broker.toml)))
    room.expect_state(status="idle")
    room.command("start")
    room.expect_state(status="running")
    rig.command(Reconfigure(parse_config(broker.toml + '[prop]\nid = "vault"')))
    room.expect_state("vault", status="running")
    room.expect("colocube/cube/availability", "offline")


def test_a_changed_webhook_takes_the_old_ones_place_and_mqtt_goes_on(
    broker, room, receiver, plug_in, monkeypatch
):
    opened, webhooks = [], links.webhooks
    monkeypatch.setattr(links, "webhooks", lambda link: opened.append(link) or webhooks(link))
    rig = plug_in(broker.toml + hook(f"{receiver.url}/old"))
    do(rig, "solve")
    eventually(lambda: receiver.requests and room.events("solved"))
    rig.command(Reconfigure(parse_config(broker.toml + hook(f"{receiver.url}/new"))))
    eventually(lambda: len(opened) == 2)
    do(rig, "reset")
    do(rig, "solve")
    eventually(lambda: len(receiver.requests) > 1 and len(room.events("solved")) > 1)
    assert room.texts("colocube/cube/availability") == ["online"]
    rig.unplug()
    assert ([r.path.rpartition("/")[2] for r in receiver.requests], len(room.events("solved"))) == (
        ["old", "new"],
        2,
    )
