"""`make windows`: installs the project on Windows' Python under Wine, and uses the simulator.

Needs wine, wine64, micromamba and mosquitto.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from colocube_firmware.config import load_config
from tests.firmware.harness import eventually
from tests.firmware.net.room.mosquitto import PROGRAM, Mosquitto
from tests.firmware.net.web.serving import Served
from tests.ports import free_port

PROJECT = Path(__file__).parents[2]
PYTHON = "3.11"  # 3.12 crashes Wine 8
INSTALL_SECONDS = 900


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """A Windows with nothing but Python. Wine gives it pipes as standard streams, but not files."""

    def __init__(self, folder):
        self.folder, self.python = folder, folder / "python" / "python.exe"
        self.source = folder / "Zoë's downloads" / "colocube"
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self._environment = kept | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "LC_ALL": "C.UTF-8",
        }
        self._environment["WINEPATH"] = on_windows(folder / "python" / "Library" / "bin")

    def install(self):
        if not self.python.exists():
            create = ["micromamba", "create", "-yq", "-c", "conda-forge", "--platform", "win-64"]
            subprocess.run([*create, "-p", self.python.parent, f"python={PYTHON}"], check=True)
        shutil.rmtree(self.source, ignore_errors=True)
        unwanted = shutil.ignore_patterns(".*", "__pycache__", "tests", "dist")
        shutil.copytree(PROJECT, self.source, ignore=unwanted)
        for cache in self.folder.glob("wine/drive_c/users/*/AppData/Local/pipx/pipx/Cache"):
            shutil.rmtree(cache)  # or pipx would run what it installed last time
        self.run("-m", "ensurepip")
        self.run("-m", "pip", "install", "--quiet", "pipx")

    def start(self, *arguments):
        return subprocess.Popen(
            ["wine", self.python, *map(str, arguments)],
            cwd=self.source,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )

    def run(self, *arguments):
        with self.start(*arguments) as process:
            output, _ = process.communicate(timeout=INSTALL_SECONDS)
        assert process.returncode == 0, output
        return output

    def switch_off(self):
        """Ends the programs of this Wine prefix, and no other's."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self._environment)


@contextmanager
def simulator(windows, *arguments):
    """The README's command."""
    command = ["-m", "pipx", "run", "--spec", ".", "colocube", "sim", "--no-browser", "--port", free_port()]
    log = []
    with windows.start(*command, *arguments) as process:
        threading.Thread(target=lambda: log.extend(process.stdout), daemon=True).start()

        def address():
            assert process.poll() is None
            return re.search(r"http://127\.0\.0\.1:\d+", "".join(log))

        try:
            yield Served(None, eventually(address, INSTALL_SECONDS)[0], log)
        except BaseException:
            print("".join(log), file=sys.stderr)
            raise
        finally:
            windows.switch_off()


def ok(answer):
    assert answer.status in (200, 202), answer.text
    return answer


def use(prop, broker):
    """Yields the name of each step as it passes."""

    def state():
        return ok(prop.get("/api/state")).json()

    def save(changes):
        ok(prop.request("PATCH", "/api/settings", changes))

    for path in ("/", "/console", "/owner", "/static/sim/sim.js", "/api/system", "/api/support"):
        ok(prop.get(path))
    assert "青" in ok(prop.get("/manual?lang=ja")).text
    yield "the simulator starts, and serves its pages"

    save({"game": {"time": "21:00"}, "theme": {"title": "Zoë の部屋"}})
    assert state()["remaining"] == 21 * 60
    yield "a setting is saved"

    logo = BytesIO()
    Image.new("RGB", (64, 64), "red").save(logo, "PNG")
    save({"sound": {"speaker": True, "device": "hw:1"}})
    ok(prop.request("PUT", "/api/theme/logo", logo.getvalue()))
    ok(
        prop.request(
            "PUT", "/api/sounds/solved", (PROJECT / "tests/firmware/render/sounds/tone.mp3").read_bytes()
        )
    )
    yield "a logo and a sound are uploaded"

    for command in ("start", "solve", "reset"):
        ok(prop.post(f"/api/commands/{command}"))
    backup = ok(prop.get("/api/backup")).body
    save({"game": {"time": "7:00"}})
    for command in ("start", "fail", "reset"):
        ok(prop.post(f"/api/commands/{command}"))
    ok(prop.get("/api/runs"))
    restored = ok(prop.post("/api/restore", backup, headers={"Content-Type": "application/zip"}))
    assert (restored.json()["runs"], state()["remaining"]) == (1, 21 * 60)
    yield "a backup is restored"

    save({"mqtt": {"host": "127.0.0.1", "port": broker.port}})
    room = broker.room()
    room.expect_state(status="idle")
    room.command("start")
    room.expect_state(status="running")
    yield "MQTT takes a command, and tells the state"
    assert state()["faults"] == []
    assert "Traceback" not in "".join(prop.log)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps Wine and Python for the next run")
    options = parser.parse_args()
    if not (PROGRAM and shutil.which("wine") and shutil.which("micromamba")):
        parser.error("this needs wine, wine64, micromamba and mosquitto")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="colocube-rig-")))
        windows = Windows((options.keep or scratch).resolve())
        stack.callback(windows.switch_off)
        windows.install()
        print(windows.run("-c", "import sys; print(sys.platform, sys.version)").strip(), flush=True)
        broker = Mosquitto(scratch).start()
        stack.callback(broker.close)
        kept = scratch / "Zoë's prop"
        with simulator(windows, "--state-dir", on_windows(kept)) as prop:
            for step in use(prop, broker):
                print(f"ok  {step}", flush=True)
        assert load_config(kept / "config.toml").theme.title == "Zoë の部屋"
        with simulator(windows, "--state-dir", on_windows(kept)) as prop:
            assert ok(prop.get("/api/state")).json()["status"] == "paused"
        print("ok  after a kill, it comes back paused in the same game")


if __name__ == "__main__":
    main()
