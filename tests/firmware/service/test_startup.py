"""The service as a real process."""

import json
import os
import signal
import socket
import subprocess
import sys
import urllib.request

import pytest

from colocube_engine import Cube
from colocube_firmware.kits.parts.nouns import spoken
from tests.firmware.harness import Sim, colocube, eventually
from tests.patience import PATIENCE
from tests.rigs import kills, soak

# Reports what the virtual board was left showing, once the service has returned.
WATCHED = """
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from colocube_firmware.cli.sim import virtual_board
from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import Start
from colocube_firmware.service import serve
config = parse_config("[lock]\\npin = 22")
board = virtual_board(config)
def lit(part):
    if part == "buzzer" and board.tone:
        print("sounding", any(board.led_bytes), flush=True)
@asynccontextmanager
async def start(link):
    await link.command(Start())
    yield
board.on_write = lit
serve(config, board, Path(sys.argv[1]), [start])
print("left", any(board.led_bytes), board.tone, any(board.digits().segments), board.lock_level)
"""


def call(url, method="GET"):
    with urllib.request.urlopen(urllib.request.Request(url, method=method), timeout=PATIENCE) as response:
        return json.load(response)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_leaves_the_prop_dark_and_silent(tmp_path, stop):
    with subprocess.Popen(
        [sys.executable, "-c", WATCHED, tmp_path], stdout=subprocess.PIPE, text=True
    ) as process:
        assert "sounding True\n" in iter(process.stdout.readline, "")
        process.send_signal(stop)
        assert process.stdout.read().splitlines()[-1] == "left False None False False"
    assert process.returncode == 0


def test_run_on_another_machine_says_so_and_points_to_sim(tmp_path):
    if os.path.exists("/proc/device-tree/model"):
        pytest.skip("this may be a Raspberry Pi")
    done = colocube("run", "--state-dir", tmp_path / "state")
    assert (done.returncode, done.stdout) == (1, "")
    assert "not a Raspberry Pi" in done.stderr
    assert "colocube sim" in done.stderr
    assert not (tmp_path / "state").exists()


def test_sim_logs_play_and_refuses_a_second_instance(tmp_path):
    with Sim(tmp_path, "[game]\nseed = 7") as sim:
        cube = call(f"{sim.url}/api/commands/start", "POST")["cube"]
        eventually(lambda: f"The opponent plays {spoken(Cube.parse(cube))}." in sim.log())
        second = colocube("sim", "--no-browser", "--port", 0, "--state-dir", tmp_path / "state")
        assert (second.returncode, "already running" in second.stderr) == (1, True)
        sim.process.send_signal(signal.SIGINT)
        assert (sim.process.wait(PATIENCE), "Traceback" in sim.log()) == (0, False)


def test_autoplay_starts_a_run_and_makes_a_move(tmp_path):
    """Whether it hits its second is up to the machine, so the solving is tested on virtual time."""
    with Sim(tmp_path, "[game]\nseed = 6", "--autoplay") as sim:
        eventually(lambda: call(f"{sim.url}/api/state")["played"][1:])


def test_the_loop_tells_systemd_that_it_is_ready_and_alive(tmp_path):
    name = f"colocube-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(PATIENCE)
        with Sim(tmp_path, env={**os.environ, "NOTIFY_SOCKET": f"@{name}"}):
            while b"READY=1" not in systemd.recv(999):
                pass
            assert systemd.recv(999) == b"WATCHDOG=1"


@pytest.mark.sweep
def test_kills_at_random_moments_lose_nothing_that_was_acknowledged(tmp_path):
    ledger = kills.run(tmp_path, kills=9)
    assert ledger.cut_in.total() == 9
    assert ledger.done.keys() >= {"play", "settings", "backup"}


@pytest.mark.sweep
def test_a_few_virtual_hours_with_faults(tmp_path):
    result = soak.run(tmp_path, days=2, hours=1.5)
    assert result.runs.total() > 5
    assert result.chores.keys() == {"backups", "restores", "settings", "wakings"}
    assert len(result.faults) >= 4
