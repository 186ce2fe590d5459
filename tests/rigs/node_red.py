"""Runs the example flow in a real Node-RED: it starts the prop, and sees it solved at the buttons."""

import json
import shutil
import subprocess
import sys
import urllib.request

from tests.firmware.harness import eventually, solve, state
from tests.firmware.net.room.mosquitto import free_port
from tests.rigs.room_bench import INSTALLS, ROOT, connected_prop, process, running_broker

VERSION = "4.1.18"
FLOW = ROOT / "deploy" / "examples" / "node-red-flow.json"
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
    broker.room().expect_state(status="idle")
    for button, fact, value in [
        ("start", "status", "running"),
        ("pause", "status", "paused"),
        ("add", "remaining", 960),
        ("resume", "status", "running"),
    ]:
        click(button)
        eventually(lambda fact=fact, value=value: state(rig)[fact] == value)
        print(f"The flow's {button} button: {fact} is {value}.")
    click("start")
    eventually(lambda: logged("Refused"))
    print("A second start: the flow's Refused node fired.")
    assert not logged("Solved")
    solve(rig)
    eventually(lambda: logged("Solved") == 1)
    print("Solved at the buttons: the flow's Solved node fired.")

    click("reset")
    eventually(lambda: state(rig)["status"] == "idle")
    click("start")
    eventually(lambda: state(rig)["status"] == "running")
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

    with running_broker() as broker, connected_prop(broker) as rig:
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
