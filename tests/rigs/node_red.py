"""Runs the example flow in a real Node-RED: two bookings, from asleep to reset."""

import json
import shutil
import subprocess
import sys
import time
import urllib.request

from tests.firmware.harness import do, eventually, solve, state
from tests.ports import free_port
from tests.rigs.room_bench import INSTALLS, ROOT, connected_prop, process, running_broker

VERSION = "4.1.18"
FLOW = ROOT / "deploy" / "examples" / "node-red-flow.json"
ROOM = "[prop]\nstart_on_press = false\nsleeps = true\nkeeps_result = true\n[lock]\npin = 22"
SETTINGS = {
    "uiHost": "127.0.0.1",
    "flowFile": "flows.json",
    "credentialSecret": False,
    "telemetry": {"enabled": False},
    "externalModules": {"palette": {"allowInstall": False}},
    "mqttReconnectTime": 3000,
}


def install():
    folder = INSTALLS / f"node-red-{VERSION}"
    program = folder / "node_modules" / ".bin" / "node-red"
    if not program.exists():
        if not shutil.which("npm"):
            sys.exit("This rig needs Node.js 20 or later, with npm.")
        quiet = ["--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        subprocess.run(["npm", "install", "--prefix", folder, *quiet, f"node-red@{VERSION}"], check=True)
    return program


def prepare(home, broker_port, port):
    """The flow as it is shipped, but for the broker's port."""
    flow = json.loads(FLOW.read_text())
    next(node for node in flow if node["type"] == "mqtt-broker")["port"] = str(broker_port)
    home.mkdir()
    (home / "flows.json").write_text(json.dumps(flow))
    (home / "settings.js").write_text(f"module.exports = {json.dumps({**SETTINGS, 'uiPort': port})}")


def play(broker, rig, log, click):
    def logged(node):
        return log.read_text().count(f"[debug:{node}]")

    eventually(lambda: "Connected to broker" in log.read_text(), timeout=120)
    room = broker.room()
    room.expect_state(activity="asleep")

    def expect(what, check):
        eventually(lambda: check(state(rig)))
        print(what)

    def press(button, status):
        click(button)
        expect(f"The flow's {button} button: {status}.", lambda now: now["status"] == status)
        room.expect_state(status=status)
        time.sleep(0.3)  # for the flow to have heard it too

    def solve_at_once():
        with rig._turning:  # the flow's clock is real, and would pull the virtual one back
            solve(rig)

    def open_door():
        for text in ("closed", "closed", "open", "open"):
            room.send("room/door", text)
        expect("The door woke it, with the room's time.", lambda now: now["follows_clock"])
        assert 3500 < state(rig)["remaining"] <= 3600

    click("next")
    click("start")
    eventually(lambda: "follow_clock" in str(room.texts("colocube/cube/command")))
    open_door()
    assert (state(rig)["team"], state(rig)["level"]) == ("The Owls", "lookup")
    press("pause", "paused")
    left = state(rig)["remaining"]
    click("add")
    expect("A minute on the room's clock reached it once.", lambda now: 50 < now["remaining"] - left < 62)
    press("resume", "running")
    click("revive")
    eventually(lambda: logged("Refused"))
    print("A second chance too soon: the flow's Refused node fired.")
    assert not logged("Solved")
    solve_at_once()
    eventually(lambda: logged("Solved") == 1)
    assert (state(rig)["lock"], state(rig)["unranked"]) == ("released", None)
    print("Solved at the buttons, and ranked: the flow's Solved node fired.")
    press("reset", "idle")
    room.send("room/door", "open")
    time.sleep(1.5)
    assert (state(rig)["activity"], state(rig)["lock"]) == ("asleep", "locked")
    print("Asleep and locked, though the door still says open.")

    click("start")
    time.sleep(0.3)
    open_door()
    do(rig, "set_strikes", count=3)
    eventually(lambda: logged("Failed"))
    press("revive", "paused")
    press("resume", "running")
    broker.stop()
    solve(rig)
    broker.start()
    eventually(lambda: logged("Solved") == 2)
    print("Solved while the broker was down: the Solved node fired when it was back.")
    assert "[error]" not in log.read_text(), log.read_text()


def main():
    program, port = install(), free_port()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def click(button):
        direct.open(f"http://127.0.0.1:{port}/inject/colocube.{button}", data=b"", timeout=30).close()

    with running_broker() as broker, connected_prop(broker, ROOM) as rig:
        home = broker.folder / "node-red"
        prepare(home, broker.port, port)
        log = home / "log"
        with (
            log.open("w") as output,
            process(program, "--userDir", home, "--settings", home / "settings.js", stdout=output),
        ):
            play(broker, rig, log, click)
    print(f"Node-RED {VERSION}: all passed.")


if __name__ == "__main__":
    main()
