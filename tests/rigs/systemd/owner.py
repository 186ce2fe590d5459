"""What an owner does at the guest's terminal. Runs on the guest's Python, with the standard library alone."""

import json
import os
import shutil
import subprocess
import time
import tomllib
from pathlib import Path
from urllib.request import Request, urlopen

from tests.rigs.systemd.guest import PASSED

CONFIG = Path("/etc/colocube/config.toml")
INSTALL = "/src/deploy/install.sh"
STATE = Path("/var/lib/colocube")
CURRENT = Path("/opt/colocube/current")
GAME = ("run", "cube", "phase", "pile", "played", "player_wins", "opponent_wins", "strikes")


def sh(*command, status=0):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert status is None or done.returncode == status, f"{command} gave {done.returncode}:\n{done.stdout}"
    return done.stdout


def show(name):
    return sh("systemctl", "show", "--value", "--property", name, "colocube").strip()


def pid():
    return int(show("MainPID"))


def identity():
    """The service's user id and its effective capabilities."""
    lines = Path(f"/proc/{pid()}/status").read_text().splitlines()
    status = {name: values.split() for name, values in (line.split(":", 1) for line in lines)}
    assert (status["NoNewPrivs"], status["Seccomp"]) == (["1"], ["2"])
    return int(status["Uid"][0]), int(status["CapEff"][0], 16)


def journal():
    sh("journalctl", "--sync")
    return sh("journalctl", "--unit=colocube", "--boot", "--output=cat")


def token():
    return tomllib.loads(CONFIG.read_text())["web"]["token"]


def api(path, method="GET", port=8080):
    request = Request(f"http://127.0.0.1:{port}{path}", None, {"Authorization": f"Bearer {token()}"})
    request.method = method
    with urlopen(request, timeout=5) as response:
        return json.loads(response.read() or "null")


def state(port=8080):
    """None while the console is down."""
    try:
        return api("/api/state", port=port)
    except OSError:
        return None


def command(name):
    return api(f"/api/commands/{name}", "POST")


def edit_config(old, new):
    text = CONFIG.read_text()
    assert old in text
    CONFIG.write_text(text.replace(old, new, 1))


def eventually(check, timeout=90):
    deadline = time.monotonic() + timeout
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def restarted(old):
    eventually(lambda: pid() not in (0, old))
    return eventually(state)


def perform(*checks):
    try:
        for check in checks:
            began = time.monotonic()
            note = check()
            words = check.__name__.replace("_", " ")
            print(f"ok {time.monotonic() - began:5.1f} s  {words}{f': {note}' if note else ''}")
    except BaseException:
        print(*journal().splitlines()[-40:], sep="\n")
        raise
    os.sync()
    print(PASSED)
    time.sleep(0.5)  # for the console to drain before the power goes


def same_game(before, after):
    assert [after[key] for key in GAME] == [before[key] for key in GAME], (before, after)
    assert (after["status"], after["faults"]) == ("paused", []), after
    assert after["paused_by"] in ("power", before["paused_by"]), after


def version(name, file, addition):
    """Another checkout, which differs by a line at the end of one file."""
    shutil.copytree("/src", f"/tmp/{name}")
    with Path(f"/tmp/{name}/{file}").open("a") as source:
        source.write(f"\n{addition}\n")
    return f"/tmp/{name}/deploy/install.sh"
