"""Debian Trixie with what Raspberry Pi OS Lite has and the card relies on. It has no compiler and no pip."""

import shutil
import sys
import zlib

from tests.rigs.arm64_guest import in_namespace, register_emulator
from tests.rigs.systemd.guest import CACHE, mirror, proxies, run

_PACKAGES = (
    "systemd systemd-sysv udev dbus kmod python3 passwd sudo hostname iproute2 e2fsprogs dosfstools "
    "initramfs-tools cloud-init netplan.io network-manager wpasupplicant dnsmasq-base iw rfkill avahi-daemon"
)


def base(architecture):
    """It is kept for the next run. Another processor's takes a long time, since each package is emulated."""
    root = CACHE / f"card-{architecture}-{zlib.crc32(_PACKAGES.encode()):08x}"
    if not root.exists():
        partial = root.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        print(f"Bootstrapping {architecture} into {root}", flush=True)
        if architecture == "amd64":
            _bootstrap(architecture, partial)
        elif in_namespace(sys.executable, "-m", __spec__.name, architecture, partial, network=True):
            sys.exit("The bootstrap failed.")
        partial.rename(root)
    return root


def _bootstrap(architecture, root):
    run(
        *("env", "QEMU_CPU=cortex-a72", "mmdebstrap", "--variant=apt", "--skip=check/qemu", *proxies()),
        *(f"--architectures={architecture}", f"--include={_PACKAGES} linux-image-{architecture}"),
        *("trixie", root, f"deb {mirror()} trixie main"),
    )


if __name__ == "__main__":
    register_emulator()
    _bootstrap(*sys.argv[1:])
