"""`make arm64`: the release file, installed with no network in an arm64 Debian that poses as a Pi.

The checks run on this machine and reach into the guest with chroot. systemd does not run under qemu-user,
so a script stands in for systemctl. `make systemd` has the real one.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from colocube_firmware.config import load_config
from deploy.installer.release import version
from tests.rigs.arm64_guest import (
    HANDLER,
    furnish,
    guest,
    in_namespace,
    know_packages,
    pose_as,
    register_emulator,
)
from tests.rigs.systemd.guest import PYTHONS, REPO, require, run

NAME = f"colocube-{version()}-pi"
INSTALL = f"/home/{NAME}/deploy/install.sh"
PI_3, PI_4, PI_5, ZERO_2_W = 0xA02082, 0xC03114, 0xD04170, 0x902120
REFUSED = (0x9020E1, 0xA52082, PI_4 | 1 << 25, PI_4 | 1 << 31, 0xC03119)
# A Pi 4's processor. The emulator's default has pointer authentication, which makes Trixie crawl.
ENVIRONMENT = ("PATH=/usr/local/bin:/usr/sbin:/usr/bin:/bin", "QEMU_CPU=cortex-a72")


def inside(root, *command, status=0):
    words = ["chroot", root, "/usr/bin/env", "-i", *ENVIRONMENT, *command]
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{done.stdout}"
    return done.stdout


def python(root, *arguments, status=0):
    return inside(root, "/opt/colocube/current/venv/bin/python", *arguments, status=status).strip()


def cube_fault(root):
    """The service has opened every part with the real libraries, as far as plain files let it."""
    token = load_config(root / "etc/colocube/config.toml").web.token
    request = Request("http://127.0.0.1:8080/api/state", headers={"Authorization": f"Bearer {token}"})
    with urlopen(request, timeout=60) as response:
        faults = [fault["message"] for fault in json.load(response)["faults"]]
    inside(root, "systemctl", "stop")
    assert not [fault for fault in faults if "does not load" in fault or "not installed" in fault], faults
    [fault] = [fault for fault in faults if "LEDs" in fault]
    return fault.partition(". ")[0]


def spi_installs_on_a_pi_4_with_no_network_and_no_compiler(root):
    pose_as(root, PI_4)
    said = inside(root, INSTALL)
    assert "apt-get" not in said
    assert "█" in said, "the QR code"
    fault = cube_fault(root)
    assert "Errno 38" in fault, fault  # the emulator's answer to the first SPI ioctl
    return fault


def the_rule_vectors_replay(root):
    lines = (root / "home/vectors/games.txt").read_text().splitlines()
    presses = [line.split() for line in lines if line.startswith(("front", "back"))]
    results = map(json.loads, inside(root, "colocube", "replay", "/home/vectors/games.txt").splitlines())
    for (_, _, _, cube, phase, strikes, score, *_), seen in zip(presses, results, strict=True):
        shown = (seen["cube"] or "-", seen["phase"], str(seen["strikes"]))
        assert (*shown, f"{seen['player_wins']}-{seen['opponent_wins']}") == (cube, phase, strikes, score)
    lines = (root / "home/vectors/verdicts.txt").read_text().splitlines()
    cases = [line.split() for line in lines if not line.startswith("#")]
    script = (
        "from colocube_engine import Color, Cube, judge\n"
        f"for pile, theirs, ours, _ in {cases}:\n"
        "    colour = None if pile == '-' else Color.parse(pile)\n"
        "    print(judge(Cube.parse(ours), Cube.parse(theirs), colour).winner)"
    )
    assert python(root, "-c", script).split() == [winner for *_, winner in cases]
    return f"{len(presses)} presses and {len(cases)} verdicts"


def neopixel_installs_on_a_pi_5_with_no_network_and_no_compiler(root):
    pose_as(root, PI_5)
    assert "apt-get" not in inside(root, INSTALL, "--driver", "neopixel")
    assert "/dev/pio0 is missing" in cube_fault(root)
    # Given a device that answers no ioctl, the backend itself would end the process.
    (root / "dev/pio0").touch()
    script = (
        "import gpiod, lgpio; from colocube_hardware import cube, layout, pi, wiring\n"
        "cube.LedCube(pi.PiBoard(), wiring.CubeSpec()).show(layout.DARK, 1)"
    )
    said = python(root, "-c", script, status=1)
    assert "HardwareError" in said, said
    assert "gives no state machine" in said, said
    return said.strip().splitlines()[-1]


def without_a_compiler_a_pi_4_is_told_of_spi(root):
    pose_as(root, PI_4)
    assert "--driver spi" in inside(root, INSTALL, status=1)


def rpi_ws281x_builds_and_says_which_boards_it_refuses(root):
    know_packages(root, "passwd", "gcc", "libc6-dev", "python3-dev")
    pose_as(root, REFUSED[0])
    assert "does not know this board (revision 9020e1)" in inside(root, INSTALL, status=1)
    assert "does not know this board (revision 9020e1)" in inside(root, "colocube", "doctor", status=1)
    known = (PI_3, PI_4, ZERO_2_W)
    script = (
        "from pathlib import Path; from colocube_hardware import probe\n"
        f"for revision in {(*known, *REFUSED)}:\n"
        "    Path('/proc/device-tree/system/linux,revision').write_bytes(revision.to_bytes(4))\n"
        "    print(probe.ws281x_knows_board())"
    )
    assert python(root, "-c", script).split() == ["True"] * len(known) + ["False"] * len(REFUSED)
    return "it refuses " + ", ".join(f"{revision:x}" for revision in REFUSED)


def neopixel_installs_on_a_pi_4(root):
    pose_as(root, PI_4)
    inside(root, INSTALL)
    fault = cube_fault(root)
    assert "Errno 25" in fault, fault  # NeoPixel claims its pin first, and a plain file is no GPIO chip
    script = (
        "from types import SimpleNamespace as Pin\n"
        "from adafruit_blinka.microcontroller.bcm283x.neopixel import neopixel_write\n"
        "neopixel_write(Pin(_pin=Pin(id=21)), bytearray(3))"
    )
    [said] = [
        line for line in python(root, "-c", script, status=1).splitlines() if line.startswith("RuntimeError")
    ]
    assert "ws2811_init failed" in said or "requires running with sudo" in said, said
    return f"{fault}; without that claim, {said}"


CHECKS = (
    spi_installs_on_a_pi_4_with_no_network_and_no_compiler,
    the_rule_vectors_replay,
    neopixel_installs_on_a_pi_5_with_no_network_and_no_compiler,
    without_a_compiler_a_pi_4_is_told_of_spi,
    rpi_ws281x_builds_and_says_which_boards_it_refuses,
    neopixel_installs_on_a_pi_4,
)


def check(root):
    register_emulator()
    run("ip", "link", "set", "lo", "up")
    for device in ("null", "urandom"):
        (root / "dev" / device).unlink(missing_ok=True)
        (root / "dev" / device).touch()
        run("mount", "--bind", f"/dev/{device}", root / "dev" / device)
    print(inside(root, "python3", "-c", "import os, sys; print(os.uname().machine, sys.version)"), end="")
    for step in CHECKS:
        began = time.monotonic()
        note = step(root)
        words = step.__name__.replace("_", " ")
        print(f"ok {time.monotonic() - began:5.0f} s  {words}{f': {note}' if note else ''}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=PYTHONS, action="append", help="without it, each in turn")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        return check(options.inside)
    require("unshare", "ip")
    if not HANDLER.exists():
        sys.exit("This rig needs Debian's qemu-user-static.")
    for suite in options.suite or PYTHONS:
        with TemporaryDirectory(prefix="colocube-rig-") as scratch:
            root = Path(scratch) / "root"
            furnish(guest(suite), root)
            run("tar", "-xzf", REPO / f"dist/{NAME}.tar.gz", "-C", root / "home")
            run("cp", "-r", REPO / "tests/vectors", root / "home")
            if in_namespace(sys.executable, "-m", "tests.rigs.arm64", "--inside", root):
                sys.exit(f"The checks on {suite} failed.")
    return None


if __name__ == "__main__":
    main()
