"""Has a real Home Assistant discover the prop, press each of its buttons and read its sensors."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from colocube_firmware.model.commands import SetStrikes
from colocube_firmware.prop.requests import Report
from tests.firmware.harness import eventually, solve, state
from tests.rigs.room_bench import INSTALLS, connected_prop, process, running_broker

VERSION = "2026.12.2"
PYTHON = "3.14"
PACKAGES = [f"homeassistant=={VERSION}", "paho-mqtt==2.1.0", "aiohasupervisor==0.11.0"]
TEAM = 'The "Owls" & {{ 梟 }}'
GUEST = Path(__file__).with_name("home_assistant_guest.py")


def install():
    folder = INSTALLS / f"home-assistant-{VERSION}"
    python, done = folder / "venv" / "bin" / "python", folder / "installed"
    if not done.exists():
        if shutil.which("micromamba"):
            conda = ["-y", "-q", "-p", folder / "python", "-c", "conda-forge", f"python={PYTHON}"]
            subprocess.run(["micromamba", "create", *conda], check=True)
            base = folder / "python" / "bin" / "python"
        elif not (base := shutil.which(f"python{PYTHON}")):
            sys.exit(f"This rig needs python{PYTHON} or micromamba.")
        subprocess.run([base, "-m", "venv", "--clear", folder / "venv"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *PACKAGES], check=True)
        done.touch()
    return python


class HomeAssistant:
    def __init__(self, guest):
        self._guest = guest

    def look(self, call=None):
        print(json.dumps(call), file=self._guest.stdin, flush=True)
        return json.loads(self._guest.stdout.readline() or sys.exit("Home Assistant has stopped."))

    def press(self, name):
        self.call("button", "press", name)

    def call(self, platform, service, name, **data):
        self.look([platform, service, {"entity_id": f"{platform}.colocube_cube_{name}", **data}])

    def expect(self, **readings):
        def shown():
            return {name.partition("_cube_")[2]: value for name, value in self.look()["states"].items()}

        try:
            eventually(lambda: readings.items() <= shown().items())
        except AssertionError:
            sys.exit(f"Home Assistant never showed {readings}, but {json.dumps(self.look(), indent=1)}")
        print("Home Assistant shows", ", ".join(f"{name} = {value}" for name, value in readings.items()))


def plan(home):
    home.call("select", "select_option", "next_level", option="lookup")
    home.call("number", "set_value", "next_time", value=600)
    home.call("text", "set_value", "next_team", value=TEAM)
    home.expect(next_level="lookup", next_time="600", next_team=TEAM)
    assert home.look()["event"] == ["next_set"]


def play(home, rig):
    home.expect(status="idle", time="900", strikes="0", solved="off", problem="off", faults="No faults")
    shown = home.look()
    assert shown["devices"] == ["Colocube cube"], shown
    print(f'It made the device "Colocube cube", with {len(shown["states"])} entities.')
    home.press("start")
    home.expect(status="running")
    rig.command(SetStrikes(1))
    home.expect(strikes="1")
    plan(home)
    presses = {
        "forgive": lambda: state(rig)["strikes"] == 0,
        "add_minute": lambda: state(rig)["remaining"] == 960,
        "take_minute": lambda: state(rig)["remaining"] == 900,
        "hint": lambda: state(rig)["hints"] == 1,
        "mute": lambda: state(rig)["muted"],
        "unmute": lambda: not state(rig)["muted"],
        "pause": lambda: state(rig)["status"] == "paused",
        "resume": lambda: state(rig)["status"] == "running",
        "fail": lambda: state(rig)["status"] == "failed",
        "revive": lambda: state(rig)["status"] == "paused",
        "solve": lambda: state(rig)["status"] == "solved",
        "new_day": lambda day=rig.snapshot.day: rig.snapshot.day > day,
        "selftest": lambda: state(rig)["activity"] == "selftest",
        "reset": lambda: state(rig)["activity"] == "idle",
        "unlock": lambda: state(rig)["lock"] == "released",
        "clear_next": lambda: state(rig)["next"] is None,
        "sleep": lambda: state(rig)["activity"] == "asleep",
        "wake": lambda: state(rig)["activity"] == "idle",
        "start": lambda: state(rig)["status"] == "running",
    }
    assert len(presses) == sum(name.startswith("button.") for name in shown["states"]), shown
    for name, took_effect in presses.items():
        home.press(name)
        eventually(took_effect)
    print(f"Each of its {len(presses)} buttons took effect.")
    home.expect(next_level="unknown", next_time="unknown", next_team="", level="full", max_strikes="3")
    home.press("reset")
    home.press("sleep")
    home.expect(asleep="on", level="unknown")
    plan(home)
    home.call("number", "set_value", "room_clock", value=500)
    home.press("start")
    home.expect(team=TEAM, level="lookup", time="500", follows_clock="on", unranked="off", lockout="0")
    solve(rig)
    home.expect(status="solved", solved="on")
    rig.post(Report("buzzer", "The buzzer is out.", rig.now))
    home.expect(problem="on", faults="The buzzer is out.")


def main():
    python = install()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        running_broker() as broker,
        process(python, "-I", GUEST, broker.folder, str(broker.port), **pipes) as guest,
    ):
        home = HomeAssistant(guest)
        with connected_prop(broker, "home_assistant = true\n[lock]\npin = 23") as rig:
            play(home, rig)
        home.expect(status="unavailable", start="unavailable")
        with connected_prop(broker, "home_assistant = true"):
            home.expect(status="solved")
            eventually(lambda: "button.colocube_cube_unlock" not in home.look()["states"])
            print("Without lock.pin, the Unlock button is gone.")
        complaints = home.look()["complaints"]
        assert not complaints, "\n".join(complaints)
    print(f"Home Assistant {VERSION}: all passed, with no warning in its log and no repair issue.")


if __name__ == "__main__":
    main()
