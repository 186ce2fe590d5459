"""`make qemu`: the installed `colocube run`, on real lgpio and a real kernel's gpio-sim, posing as a Pi 4.

The system is Bookworm, whose Python has an lgpio wheel for x86. The kernel is from trixie-backports, the
only Debian one with gpio-sim. The checks that run inside are in qemu_checks.py.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rigs.systemd.guest import REPO, boot, bootstrap, furnish, require, run

_KERNEL = ("linux-image-amd64/trixie-backports", "linux-base/trixie-backports", "initramfs-tools")
_PI_4 = 0xC03114
_FILES = {
    "pi/cpuinfo": f"Hardware\t: BCM2835\nRevision\t: {_PI_4:x}\n",
    "boot/firmware/config.txt": "dtparam=audio=on\n[cm4]\notg_mode=1\n",
    "boot/firmware/cmdline.txt": "console=tty1 rootwait\n",
    # The sandbox mounts a /proc of its own.
    "etc/systemd/system/colocube.service.d/rig.conf": (
        "[Service]\nBindReadOnlyPaths=/pi/cpuinfo:/proc/cpuinfo\nEnvironment=PYTHONPATH=/pi\n"
    ),
}


def build_release(root):
    """The installer's apt, pip and gcc steps, which would take a quarter of an hour under emulation."""
    script = (
        "from installer import release, system; from colocube_hardware.probe import Model, WS281X; "
        f"release.build(system.System(), Model('Pi 4', {_PI_4}), WS281X)"
    )
    settings = ["PATH=/usr/sbin:/usr/bin", "PIP_NO_INDEX=1", "PIP_FIND_LINKS=/wheels"]
    settings.append("PYTHONPATH=/src/engine:/src/hardware:/src/firmware:/src/deploy")
    run("chroot", root, "env", "-i", *settings, "python3", "-B", "-u", "-c", script)


def make_machine(scratch, module, files=None):
    """Writes a disk that runs `module` at each boot, and returns the QEMU command that boots it."""
    require("qemu-system-x86_64", "mke2fs")
    kernel = bootstrap("trixie", _KERNEL, ("python3",), ("trixie-backports",))
    base = bootstrap("bookworm", fetch=("passwd", "python3-venv", "gcc", "libc6-dev", "python3-dev"))
    root, disk = Path(scratch) / "root", Path(scratch) / "disk"
    furnish(base, root, "bookworm", module, ("lgpio", "gpiod", "setuptools", "wheel"), ("rpi_ws281x",))
    run("cp", "-a", kernel / "usr/lib/modules", root / "usr/lib")
    for name, text in (_FILES | (files or {})).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    shutil.copy(REPO / "tests/rigs/qemu_chips.py", root / "pi/sitecustomize.py")
    build_release(root)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, disk, "3G")
    options = "root=/dev/vda rw console=ttyS0 quiet panic=-1 spidev.bufsiz=32768 systemd.unit=rig.service"
    return [
        *("qemu-system-x86_64", "-cpu", "max", "-m", "1024", "-no-reboot", "-display", "none"),
        *("-serial", "stdio", "-drive", f"file={disk},format=raw,if=virtio,cache=unsafe"),
        *("-kernel", next(kernel.glob("boot/vmlinuz-*")), "-initrd", next(kernel.glob("boot/initrd*"))),
        *("-append", f"{options} systemd.show_status=no mitigations=off"),
    ]


def main():
    with TemporaryDirectory(prefix="colocube-rig-") as scratch:
        machine = make_machine(scratch, "tests.rigs.qemu_checks")
        # The guest's clock counts instructions, a nanosecond each, so this machine's load can't skew it.
        boot(*machine, "-nic", "none", "-icount", "shift=0,sleep=off", timeout=3600)


if __name__ == "__main__":
    main()
