from contextlib import ExitStack, closing
from itertools import count

import pytest

from colocube_firmware.net.room.mqtt import session
from colocube_firmware.net.room.webhooks import receiver as calls
from colocube_firmware.service.room_links import room_links
from tests.firmware.harness import make_rig, networked
from tests.firmware.net.room.mosquitto import PROGRAM, Mosquitto
from tests.firmware.net.room.receiver import Receiver


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    for module in (session, calls):
        monkeypatch.setattr(module, "FIRST_WAIT", 0.02)
        monkeypatch.setattr(module, "LONGEST_WAIT", 0.1)
    monkeypatch.setattr(calls, "KNOCK_AGAIN_AFTER", 0.05)


@pytest.fixture
def absent_broker(tmp_path):
    if not PROGRAM:
        pytest.skip("needs mosquitto")
    with closing(Mosquitto(tmp_path)) as broker:
        yield broker


@pytest.fixture
def broker(absent_broker):
    return absent_broker.start("persistence true")


@pytest.fixture
def room(broker):
    return broker.room(lasting=True)


@pytest.fixture
def receiver():
    with closing(Receiver().start()) as receiver:
        yield receiver


@pytest.fixture
def plug_in(tmp_path):
    """Makes props on virtual time, each connected as its config says. `unplug` stops one in good order."""
    numbers = count()
    with ExitStack() as props:

        def plug_in(toml, state_dir=None):
            stack = props.enter_context(ExitStack())
            rig = stack.enter_context(closing(make_rig(toml, state_dir or tmp_path / f"prop{next(numbers)}")))
            rig.log = stack.enter_context(networked(rig, room_links))
            rig.unplug = stack.close
            return rig

        yield plug_in


@pytest.fixture
def online(broker, room, plug_in):
    """Makes the prop "cube", with more lines for [mqtt], and waits until the room has its state."""

    def online(toml=""):
        rig = plug_in(broker.toml + toml)
        room.expect_state(status="idle")
        return rig

    return online
