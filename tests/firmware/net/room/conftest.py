import asyncio
from contextlib import ExitStack, asynccontextmanager, closing
from itertools import count

import pytest

from colocube_firmware.net.room import background
from colocube_firmware.net.room.mqtt import client, echo, session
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


@pytest.fixture(autouse=True)
def long_patience(monkeypatch):
    """No time-out ends by itself, however busy the machine. A test that wants one to end skips time."""
    for module, name in [(client, "ANSWER_SECONDS"), (client, "KEEPALIVE_SECONDS"), (echo, "ECHO_SECONDS")]:
        monkeypatch.setattr(module, name, 600)
    monkeypatch.setattr(background, "PARTING_SECONDS", 30)


def skipping_time(rig):
    """A part of the network that gives the rig `skip`, which moves the network's clock on."""

    @asynccontextmanager
    async def part(link):
        loop, skipped = asyncio.get_running_loop(), []
        real = loop.time
        loop.time = lambda: real() + sum(skipped)

        async def skip(seconds):
            skipped.append(seconds)

        rig.skip = lambda seconds: asyncio.run_coroutine_threadsafe(skip(seconds), loop).result()
        yield

    return part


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
            rig.log = stack.enter_context(networked(rig, skipping_time(rig), room_links))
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
