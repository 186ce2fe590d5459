"""`make power-cuts`: kills the whole machine of `make qemu`, with all that its kernel had not yet written.

The config and the state have an ext4 disk of their own, the card. A boot under emulation takes a minute,
so the machine is saved once, before it mounts the card, and each boot begins there.
Usage: python -m tests.rigs.power_cuts [CUTS]
"""

import random
import socket
import subprocess
import sys
import threading
import time
from itertools import pairwise
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from tests.ports import free_port
from tests.rigs.ledger import AIMS, CONFIG, Ledger
from tests.rigs.power_cuts_guest import FIRST_CONFIG, INSTALLED, LOCK_PIN, READY, STARTING, TAPPED
from tests.rigs.qemu import make_machine

_FILES = {
    str(FIRST_CONFIG.relative_to("/")): CONFIG.format(host="0.0.0.0"),
    "etc/systemd/network/rig.network": "[Match]\nType=ether\n[Network]\nAddress=10.0.2.15/24\n",
}
_PATIENCE = 900


class Guest:
    """One boot. Only the console's port leads in, and nothing leads out."""

    def __init__(self, machine):
        self.address = f"127.0.0.1:{free_port()}"
        network = f"user,model=virtio-net-pci,restrict=on,hostfwd=tcp:{self.address}-:8080"
        command = [*map(str, machine), "-nic", network]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, bufsize=0, **pipes)
        self._said, self._levels, self.log = SimpleQueue(), [0], []
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()

    def wait_for(self, word):
        while (line := self._said.get(timeout=_PATIENCE)) != word:
            if line is None:
                raise ConnectionError("\n".join(self.log))

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def press(self, half):
        self.type(half)
        self.wait_for(TAPPED)

    def cut(self):
        """Returns how often the lock's coil was switched on in this boot."""
        self.process.kill()
        self.process.wait()
        self._listener.join()
        return sum(after > before for before, after in pairwise(self._levels))

    def _listen(self):
        for raw in self.process.stdout:
            self.log.append(line := raw.decode(errors="replace").strip())
            if line in (f"{LOCK_PIN} 0", f"{LOCK_PIN} 1"):
                self._levels.append(int(line[-1]))
            self._said.put(line)
        self._said.put(None)


def installed_machine(scratch):
    card, memory, monitor = (Path(scratch) / name for name in ("card", "memory", "monitor"))
    machine = make_machine(scratch, "tests.rigs.power_cuts_guest", _FILES)
    subprocess.run(["mke2fs", "-q", "-t", "ext4", "-b", "4096", card, "256M"], check=True)
    machine += ["-drive", f"file={card},format=raw,if=virtio,snapshot=off"]
    guest = Guest([*machine, "-monitor", f"unix:{monitor},server=on,wait=off"])
    try:
        guest.wait_for(INSTALLED)
        with socket.socket(socket.AF_UNIX) as commands:
            commands.connect(str(monitor))
            commands.sendall(f'migrate "exec:cat > {memory}"\nquit\n'.encode())
            guest.process.wait(_PATIENCE)
    finally:
        guest.cut()
    return [*machine, "-snapshot", "-incoming", f"exec:cat {memory}"]


def run(scratch, cuts, seed=0):
    rng, machine = random.Random(seed), installed_machine(scratch)
    ledger = Ledger(rng, scratch, lambda half: guest.press(half))
    start_takes, openings = 0.0, 0
    for cut in range(cuts + 1):
        guest = Guest(machine)
        try:
            guest.type("power on")  # loading the saved machine may lose its first letter
            guest.wait_for(STARTING)
            began = time.monotonic()
            if 1 < cut < cuts and rng.random() < 0.15:
                time.sleep(rng.uniform(0, start_takes))
                ledger.cut_in["start"] += 1
                ledger.causes = int(ledger.may_be_open)
            else:
                guest.wait_for(READY)
                start_takes = time.monotonic() - began
                ledger.connect(guest.address)
                ledger.audit()
                if cut < cuts:
                    ledger.work_until_cut(AIMS[cut % len(AIMS)], guest.process.kill)
        finally:
            opened = guest.cut()
        assert opened <= ledger.causes, guest.log
        openings += opened
        print(f"Boot {cut + 1} is sound.", flush=True)
    assert openings, "the lock's pin was never seen to move"
    return f"The lock's pin went high {openings} times, each with cause.\n{ledger.summary()}"


if __name__ == "__main__":
    cuts = int(sys.argv[1]) if len(sys.argv) > 1 else 50
    with TemporaryDirectory(prefix="colocube-rig-") as scratch:
        summary = run(scratch, cuts)
    print(f"{cuts} power cuts. The config loaded each time. {summary}")
