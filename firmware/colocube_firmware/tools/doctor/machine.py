"""The doctor's view of the machine. `root` stands for "/", so that a test can lay out a Pi of its own."""

import fcntl
import os
import struct
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from colocube_firmware.tools.doctor import needs
from colocube_hardware import probe

_SET_ADDRESS = 0x0703  # I2C_SLAVE, from linux/i2c-dev.h
_GET_LINE_INFO = 0xC100B405  # from linux/gpio.h: 32 bytes of name, 32 of holder, the pin, and 188 more


def _answers(bus: Path, address: int) -> bool:
    """Reading a byte changes nothing in an HT16K33, so this is safe while the service runs."""
    try:
        with bus.open("r+b", buffering=0) as device:
            fcntl.ioctl(device, _SET_ADDRESS, address)
            device.read(1)
    except OSError:
        return False
    return True


def _holder(chip: Path, pin: int) -> str:
    """What has claimed a pin, if anything has. Asking claims nothing."""
    try:
        with chip.open("rb", buffering=0) as device:
            line = fcntl.ioctl(device, _GET_LINE_INFO, struct.pack("64xI188x", pin))
    except OSError:
        return ""
    return line[32:64].split(b"\0")[0].decode(errors="replace")


@dataclass(frozen=True)
class Machine:
    root: Path = probe.ROOT
    bits: int = sys.maxsize.bit_length() + 1
    has_module: Callable[[str], object] = find_spec
    answers: Callable[[Path, int], bool] = _answers
    label_of: Callable[[Path], str] = probe.chip_label
    holder: Callable[[Path, int], str] = _holder
    ws281x_knows_board: Callable[[], bool] = probe.ws281x_knows_board

    def has(self, path: str | Path) -> bool:
        return os.path.lexists(self.path(path))

    def path(self, path: str | Path) -> Path:
        return self.root / str(path).lstrip("/")

    def text(self, path: str) -> str:
        try:
            return self.path(path).read_text(errors="replace")
        except OSError:
            return ""

    def output(self, program: str, *arguments: str) -> str:
        command = [str(self.path(program)), *arguments]
        try:
            return subprocess.run(command, capture_output=True, text=True, timeout=5).stdout
        except (OSError, subprocess.TimeoutExpired):
            return ""

    def service_running(self) -> bool:
        """Also while it waits to restart. Its directory in /run is no sign: a stop can leave that behind."""
        state = self.output("usr/bin/systemctl", "is-active", "colocube").strip()
        return state in ("active", "activating", "deactivating", "reloading")

    def service_may(self, access: int, path: Path) -> bool:
        """Whether the installed unit may, for the doctor is usually run with sudo and may do anything."""
        user = "root" if "User=root" in self.text(needs.DROP_IN).split() else needs.USER
        status = path.stat()
        if status.st_uid in self._ids("etc/passwd", user):
            allowed = status.st_mode >> 6
        elif status.st_gid in self._ids("etc/group", needs.USER, *needs.GROUPS):
            allowed = status.st_mode >> 3
        else:
            allowed = status.st_mode
        return allowed & access == access

    def mount_of(self, path: Path) -> tuple[str, list[str]]:
        """The type and the options of the file system that holds a path."""
        mounts = [line.split() for line in self.text("proc/mounts").splitlines()]
        above = [fields for fields in reversed(mounts) if path.is_relative_to(fields[1])]
        _, _, kind, options, *_ = max(above, key=lambda fields: len(fields[1]), default=[""] * 4)
        return kind, options.split(",")

    def _ids(self, database: str, *names: str) -> list[int]:
        entries = (line.split(":") for line in self.text(database).splitlines())
        return [int(fields[2]) for fields in entries if fields[0] in names]
