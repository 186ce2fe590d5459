"""The guest. Its network leads nowhere. Two ports on loopback lead in, to the prop and to a shell."""

import shlex
import socket
import subprocess
import time

from tests.rigs.card.image import CMDLINE, SHELL_PORT

QEMU = {"amd64": "qemu-system-x86_64", "arm64": "qemu-system-aarch64"}
PATIENCE_SECONDS = 1800

_BOARD = {"amd64": ("-cpu", "Nehalem"), "arm64": ("-machine", "virt", "-cpu", "cortex-a72")}
_CONSOLE = {"amd64": "ttyS0", "arm64": "ttyAMA0"}


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def eventually(check, what, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"Gave up on {what}."
        time.sleep(3)
    return result


class Machine:
    def __init__(self, architecture, base, disk):
        self.disk, self.console, self._process = disk, disk.with_name("console"), None
        self.port, self._shell = _free_port(), _free_port()
        forwards = (
            f"hostfwd=tcp:127.0.0.1:{self.port}-:8080,hostfwd=tcp:127.0.0.1:{self._shell}-:{SHELL_PORT}"
        )
        self._command = [
            *(QEMU[architecture], *_BOARD[architecture], "-accel", "tcg"),
            *(
                "-smp",
                "1",
                "-m",
                "1024",
                "-nodefaults",
                "-display",
                "none",
                "-serial",
                f"file:{self.console}",
            ),
            *("-drive", f"file={disk},format=raw,if=virtio,cache=unsafe", "-device", "virtio-rng-pci"),
            *(
                "-netdev",
                f"user,id=rig,restrict=on,{forwards}",
                "-device",
                "virtio-net-pci,netdev=rig,romfile=",
            ),
            *("-device", "i6300esb", "-kernel", next(base.glob("boot/vmlinuz-*"))),
            *("-initrd", next(base.glob("boot/initrd*"))),
            *("-append", f"{CMDLINE} console={_CONSOLE[architecture]} quiet mitigations=off"),
        ]

    @property
    def is_on(self):
        return self._process is not None and self._process.poll() is None

    def switch_on(self):
        self._process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL)
        self.until("true")

    def cut_the_power(self):
        """What the guest had not yet written to its disk is lost."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def goes_off(self):
        self._process.wait(PATIENCE_SECONDS)

    def attempt(self, script):
        """The exit status and the output, or None if the guest is not there or goes away."""
        assert self.is_on, "The guest has stopped."
        try:
            with socket.create_connection(("127.0.0.1", self._shell), 60) as shell:
                shell.sendall(b"echo\n")  # so that a shell which starts too late does nothing
                shell.recv(1)
                shell.sendall(f"sh -ec {shlex.quote(script)} </dev/null 2>&1; echo :$?; exit\n".encode())
                shell.settimeout(PATIENCE_SECONDS)
                said, _, status = shell.makefile(errors="replace").read().rpartition(":")
                return int(status), said.strip()
        except (OSError, ValueError):
            return None

    def sh(self, script):
        status, said = eventually(lambda: self.attempt(script), script)
        assert status == 0, f"{script} gave {status}:\n{said}"
        return said

    def until(self, test):
        self.sh(f"until {{ {test}; }} >/dev/null 2>&1; do sleep 1; done")

    def boot_id(self):
        return self.sh("cat /proc/sys/kernel/random/boot_id")
