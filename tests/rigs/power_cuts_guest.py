"""The guest of `make power-cuts`. It starts the prop, taps its buttons and watches its lock's pin."""

import fcntl
import os
import threading
from pathlib import Path

from tests.rigs.qemu_checks import FIRST_GPIO, LOCK, TRACING, tap, the_guest_poses_as_a_pi_4
from tests.rigs.systemd.owner import CONFIG, INSTALL, STATE, eventually, journal, sh, state

FIRST_CONFIG = Path("/pi/config.toml")
INSTALLED, STARTING, READY, TAPPED, LOCK_PIN = "Installed", "Starting", "Ready", "Tapped", "Lock pin:"
_ON_THE_CARD = {"/mnt/config": CONFIG.parent, "/mnt/state": STATE}
_RNDRESEEDCRNG = 0x5207


def say(line):
    os.write(1, f"{line}\n".encode())  # in one piece, as two threads speak


def watch_the_lock():
    (TRACING / "events/gpio/gpio_value/filter").write_text(f"gpio == {FIRST_GPIO + LOCK} && get == 0")
    with (TRACING / "trace_pipe").open() as trace:
        for line in trace:
            say(f"{LOCK_PIN} {line.split()[-1]}")


def install():
    CONFIG.parent.mkdir(exist_ok=True)
    FIRST_CONFIG.rename(CONFIG)
    sh(INSTALL)
    sh("systemctl", "stop", "colocube")
    sh("systemctl", "start", "systemd-networkd")
    eventually(lambda: "10.0.2.15" in sh("hostname", "--all-ip-addresses"))
    sh("mount", "/dev/vdb", "/mnt")
    for copy, folder in _ON_THE_CARD.items():
        sh("cp", "-a", folder, copy)
    sh("umount", "/mnt")


def power_on():
    with open("/dev/urandom") as entropy:  # or every boot would give its runs the same ids
        fcntl.ioctl(entropy, _RNDRESEEDCRNG)
    sh("mount", "-o", "noatime", "/dev/vdb", "/mnt")
    for copy, folder in _ON_THE_CARD.items():
        sh("mount", "--bind", copy, folder)
    say(STARTING)
    try:
        sh("systemctl", "start", "colocube")
        eventually(state)
    except BaseException:
        print(journal())
        raise
    say(READY)


def main():
    the_guest_poses_as_a_pi_4()
    install()
    threading.Thread(target=watch_the_lock, daemon=True).start()
    with open("/dev/ttyS0") as console:
        say(INSTALLED)
        console.readline()  # every later boot begins here
        power_on()
        for half in console:
            tap(half.strip(), bounces=2)
            say(TAPPED)


if __name__ == "__main__":
    main()
