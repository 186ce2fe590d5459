import gc
import os
import signal
import socket
import subprocess
import sys
import textwrap
import threading

from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import AddTime, Reset, Solve, Start
from colocube_firmware.net.room import backlog
from colocube_firmware.net.room.mqtt import session
from colocube_firmware.net.room.mqtt.broker import connection
from tests.firmware.harness import Sim, eventually, solve

AVAILABILITY = "colocube/cube/availability"
OUTBOX = "Room/Lab/Props/cube/outbox"
EVERY_PRESET = """
home_assistant = true
xcape.room = "Lab"
[[mqtt.send]]
topic = "cube/solve"
when = ["solved"]
payload = "Yes"
otherwise = "No"
[[mqtt.send]]
topic = "door"
events = ["solved"]
payload = "open"
"""


def fault(rig):
    return rig.snapshot.faults.get("mqtt", "")


def test_the_broker_absent_at_boot(absent_broker, plug_in):
    rig = plug_in(absent_broker.toml)
    eventually(lambda: "refuses the connection" in fault(rig))
    rig.press("front")
    assert rig.snapshot.status == "running"
    room = absent_broker.start().room()
    room.expect_state(status="running", faults=[])
    room.command("pause")
    room.expect_state(status="paused")


def test_the_broker_restarted_mid_game_having_forgotten_everything(absent_broker, plug_in):
    room = absent_broker.start().room()
    rig = plug_in(absent_broker.toml + EVERY_PRESET)
    rig.command(Start())
    room.expect_state(status="running")
    absent_broker.stop()
    eventually(lambda: fault(rig))
    rig.advance(5)
    room = absent_broker.start().room()
    room.expect_state(status="running", remaining=895, faults=[])
    room.expect(AVAILABILITY, "online")
    assert room.texts("homeassistant/device/cube/config")
    room.command("pause")
    room.expect_state(status="paused")
    room.send("Room/Lab/Props/cube/inbox", "resume")
    room.expect_state(status="running")


def test_a_solve_while_the_broker_is_down_reaches_every_preset_even_after_a_reset(online, broker, room):
    rig = online(EVERY_PRESET)
    room.expect("cube/solve", "No")
    broker.stop()
    eventually(lambda: fault(rig))
    rig.command(Start(seed=1))
    solve(rig)
    rig.advance(1)
    rig.command(Reset())
    broker.start("persistence true")
    eventually(lambda: room.texts("cube/solve")[-2:] == ["Yes", "No"])
    eventually(lambda: "OVER cube" in room.texts(OUTBOX) and room.events("reset"))
    room.expect_state(status="idle", faults=[])
    assert room.texts("door") == ["open"]
    assert "solved" in [state["status"] for state in room.states()]
    assert [event["type"] for event in room.events()] == [entry.type for entry in rig.news]


def test_a_long_outage_drops_chatter_and_keeps_the_result(online, broker, room, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_WAITING", 20)
    rig = online()
    broker.stop()
    eventually(lambda: fault(rig))
    for command in (Solve(), Start(), *[AddTime(1)] * 100):
        rig.command(command)
    broker.start("persistence true")
    room.expect_state(remaining=1000, faults=[])
    assert len(room.events("solved")) == 1
    assert len(room.events()) <= 22
    assert any("found no room in the queue" in line for line in rig.log)


def test_a_solve_outlasts_a_restart_of_the_prop_during_the_outage(broker, room, plug_in, tmp_path):
    broker.stop()
    rig = plug_in(broker.toml + EVERY_PRESET, tmp_path / "state")
    rig.command(Solve())
    rig.unplug()
    plug_in(broker.toml + EVERY_PRESET, tmp_path / "state")
    broker.start("persistence true")
    room.expect_state(status="solved")
    room.expect("cube/solve", "Yes")
    eventually(lambda: "OVER cube" in room.texts(OUTBOX))


def test_a_frozen_broker_is_a_fault_and_loses_nothing(online, broker, room, caplog):
    rig = online()
    broker.process.send_signal(signal.SIGSTOP)
    rig.command(Solve())
    eventually(lambda: "does not answer" in fault(rig) or rig.skip(600))
    broker.process.send_signal(signal.SIGCONT)
    room.expect_state(status="solved", faults=[])
    assert room.events("solved")
    assert room.last(AVAILABILITY) == "online"
    assert caplog.text == ""


def test_two_props_with_one_id_are_told_so(online, broker, plug_in):
    first = online()
    plug_in(broker.toml)
    eventually(lambda: "same prop.id" in str(first.news))


def test_the_wait_between_tries_doubles_up_to_a_limit(absent_broker, plug_in, monkeypatch):
    waits, sleep = [], session.asyncio.sleep
    monkeypatch.setattr(session.random, "uniform", lambda low, high: high)
    monkeypatch.setattr(session.asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(seconds))
    plug_in(absent_broker.toml)
    eventually(lambda: len(waits) >= 6)
    assert [wait for wait in waits if wait][:5] == [0.02, 0.04, 0.08, 0.1, 0.1]


def test_kill_9_gives_offline_and_commands_sent_meanwhile_are_not_kept(broker, room, tmp_path):
    with Sim(tmp_path / "sim", broker.toml + EVERY_PRESET) as sim:
        room.expect(AVAILABILITY, "online")
        eventually(lambda: "CONNECTED" in room.texts(OUTBOX))
        sim.kill()
    late = broker.room()
    late.expect(AVAILABILITY, "offline")
    late.expect(OUTBOX, "DISCONNECTED")
    room.command("start")
    with Sim(tmp_path / "sim", broker.toml + EVERY_PRESET):
        late.expect(AVAILABILITY, "online")
        room.command("mute")
        late.expect_state(muted=True, status="idle")


def test_a_clean_stop_sends_what_waits_and_then_offline(online, room, caplog):
    rig = online(EVERY_PRESET)
    eventually(lambda: "DATA" in str(room.texts(OUTBOX)))
    rig.command(Solve())
    rig.unplug()
    room.expect(AVAILABILITY, "offline")
    room.expect(OUTBOX, "DISCONNECTED")
    assert room.events("solved")
    assert caplog.text == ""


def test_a_name_that_is_slow_to_look_up_is_waited_for(broker, room, plug_in, monkeypatch):
    asked, found, look_up = threading.Event(), threading.Event(), socket.getaddrinfo

    def slowly(*place, **options):
        asked.set()
        found.wait()
        return look_up(*place, **options)

    monkeypatch.setattr(socket, "getaddrinfo", slowly)
    rig = plug_in(broker.toml)
    eventually(asked.is_set)
    rig.skip(6000)
    found.set()
    room.expect_state(status="idle")
    assert rig.news == []


async def test_a_connection_leaves_no_socket_for_the_collector(absent_broker):
    settings = parse_config(absent_broker.start().toml).mqtt
    gc.collect()
    before = len(os.listdir("/dev/fd"))
    async with connection(settings) as client:
        assert len(os.listdir("/dev/fd")) > before
    assert client.own_address == "127.0.0.1"
    assert len(os.listdir("/dev/fd")) <= before


def test_slow_lookups_leave_the_console_its_threads(tmp_path):
    script = """
        import asyncio, pathlib, socket, sys, threading
        from collections import deque
        from contextlib import asynccontextmanager
        from colocube_engine.events import Solved
        from colocube_firmware.model.events import Entry
        from colocube_firmware.service.room_links import room_links
        from tests.firmware.harness import make_rig, networked

        stuck, served, timed_out = [], [], threading.Event()
        socket.getaddrinfo = lambda *a, **k: stuck.append(a) or timed_out.wait() and []

        @asynccontextmanager
        async def console(link):
            link.deliver(deque([(link.snapshot, (Entry(Solved(forced=True)),))]))
            while len(stuck) < 17:
                await asyncio.sleep(0.01)
            served.append(await asyncio.to_thread(lambda: not timed_out.is_set()))
            timed_out.set()
            yield

        hooks = "".join(f'[[webhooks]]\\nurl = "http://localhost:{n + 1}/"\\n' for n in range(16))
        rig = make_rig('[mqtt]\\nhost = "localhost"\\n' + hooks, pathlib.Path(sys.argv[1]))
        with networked(rig, room_links, console):
            pass
        print(served[0], [t.name for t in threading.enumerate() if t.name == "network"])
    """
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script), tmp_path], capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr) == ("True []\n", "")


def test_a_broker_that_dies_under_traffic_leaves_no_traceback(online, broker, room, caplog):
    rig = online(EVERY_PRESET)
    for seed in range(5):
        rig.command(Start(seed=seed))
        broker.process.terminate()
        solve(rig)
        broker.stop()
        eventually(lambda: fault(rig))
        broker.start("persistence true")
        room.expect_state(status="solved", run=rig.snapshot.record.opening.id, faults=[])
    gc.collect()
    assert caplog.text == ""
