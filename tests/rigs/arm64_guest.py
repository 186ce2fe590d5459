"""An arm64 Debian under qemu-user. The emulator is registered only in a user namespace of the rig's own."""

import shutil
import socket
import subprocess
import zlib
from pathlib import Path

from tests.rigs.systemd.guest import CACHE, mirror, proxies, run

HANDLER = Path("/usr/lib/binfmt.d/qemu-aarch64.conf")

_BINFMT = Path("/proc/sys/fs/binfmt_misc")
# No pip and no python3-venv, since the release file must not need them.
_PACKAGES = "python3 dash coreutils dpkg libc-bin passwd login hostname libstdc++6 gcc libc6-dev python3-dev"
_SYSTEMCTL = r"""#!/bin/sh
alive() { [ -s /run/pid ] && kill -0 "$(cat /run/pid)" 2>/dev/null; }
stop() { if alive; then kill "$(cat /run/pid)"; while alive; do sleep 1; done; fi; : >/run/pid; }
case "$1 $3" in
*colocube-helper) ;;
stop*) stop ;;
restart* | start*)
    stop
    while read -r line; do
        case $line in ExecStart=*) command=${line#*=} ;; esac
    done </etc/systemd/system/colocube.service
    : >/run/log
    (cd /run; $command & echo $! >/run/pid; wait; : >/run/pid) >/run/log 2>&1 </dev/null &
    sleep 2
    while alive; do
        case $(cat /run/log) in *http://*) break ;; esac
        sleep 2
    done ;;
*MainPID) if alive; then cat /run/pid; else echo 0; fi ;;
*StatusText) echo Running ;;
esac
"""
_FILES = {
    "etc/passwd": "root:x:0:0::/root:/bin/sh\n",
    "etc/group": "root:x:0:\n",
    "boot/firmware/config.txt": "dtparam=audio=on\n",
    "boot/firmware/cmdline.txt": "console=tty1 rootwait\n",
    "run/systemd/system/stand-in": "",
    "sys/module/spidev/parameters/bufsiz": "32768\n",
    **{f"dev/{device}": "" for device in ("gpiochip0", "i2c-1", "spidev0.0", "mem")},
    "usr/bin/systemctl": _SYSTEMCTL,
    "usr/bin/journalctl": "#!/bin/sh\ncat /run/log\n",
    "usr/bin/udevadm": "#!/bin/sh\n",
    "usr/bin/apt-get": "#!/bin/sh\necho 'There is no network.' >&2\nexit 100\n",
}


def guest(suite):
    """Only unpacked, and kept for the next run: emulating each package's set-up takes many minutes."""
    root = CACHE / f"{suite}-arm64-{zlib.crc32(_PACKAGES.encode()):08x}"
    if not root.exists():
        partial = root.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        print(f"Unpacking {suite} into {root}", flush=True)
        run(
            *("mmdebstrap", "--quiet", "--variant=extract", "--architectures=arm64", "--skip=check/qemu"),
            *(*proxies(), f"--include={_PACKAGES}", suite, partial, f"deb {mirror()} {suite} main"),
        )
        partial.rename(root)
    return root


def furnish(base, root):
    run("cp", "-a", base, root)
    for name, text in _FILES.items():
        _write(root / name, text.encode())
        if text.startswith("#!"):
            (root / name).chmod(0o755)
    for folder in ("bin", "lib", "sbin"):
        if not (root / folder).exists():  # on Trixie, whose packages hold only /usr
            (root / folder).symlink_to(f"usr/{folder}")
    for folder in ("home", "tmp"):
        (root / folder).mkdir(exist_ok=True)
    know_packages(root, "passwd")


def know_packages(root, *names):
    """What dpkg says is installed. The installer turns to apt for anything else."""
    fields = "Status: install ok installed\nArchitecture: arm64\nVersion: 1\nMaintainer: -\nDescription: -\n"
    _write(root / "var/lib/dpkg/status", "\n".join(f"Package: {name}\n{fields}" for name in names).encode())


def pose_as(root, revision):
    chip, name = {2: ("bcm2837", "3"), 3: ("bcm2711", "4"), 4: ("bcm2712", "5")}[revision >> 12 & 0xF]
    model = f"Raspberry Pi {name} Model B Rev 1.0"
    _write(root / "proc/cpuinfo", f"Revision\t: {revision:x}\nModel\t: {model}\n".encode())
    _write(root / "proc/device-tree/system/linux,revision", revision.to_bytes(4))
    _write(root / "proc/device-tree/model", f"{model}\0".encode())
    _write(root / "proc/device-tree/compatible", f"raspberrypi,{name}-model-b\0brcm,{chip}\0".encode())


def _write(file, data):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)


def in_namespace(*command, network=False):
    """Runs a command as root of new namespaces, and returns its status. `network` keeps this machine's."""
    rest = f"unshare --mount {'' if network else '--net'} --uts --pid --fork --kill-child --mount-proc"
    words = ["unshare", "--user", "sh", "-c", f'echo >&0; read -r _; exec {rest} "$@"', "sh", *command]
    ours, theirs = socket.socketpair()
    with ours, subprocess.Popen(words, stdin=theirs) as child:
        theirs.close()
        # Only a process outside may map more ids than one, and the installer adds a user.
        if ours.recv(1):
            for ids in ("uid_map", "gid_map"):
                Path(f"/proc/{child.pid}/{ids}").write_text("0 0 65536")
            ours.send(b"\n")
    return child.returncode


def register_emulator():
    """Needs Linux 6.7, where each user namespace has a binfmt_misc of its own."""
    run("mount", "-t", "binfmt_misc", "binfmt_misc", _BINFMT)
    (_BINFMT / "register").write_text(HANDLER.read_text().strip())
