"""`make systemd`: the shipped installer and unit under a real systemd, in a container with no network.

The guest boots three times. The checks that run inside it are in systemd_checks.py.
"""

import argparse
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rigs.systemd_guest import PYTHONS, REPO, boot, bootstrap, download, furnish, require, run

RELEASE_1_0 = "a12ae62"


def nspawn(base):
    """The guest's own systemd-nspawn, on the guest's own libraries, so this machine needs no systemd."""
    libraries = base / f"usr/lib/{platform.machine()}-linux-gnu"
    loader = next(libraries.glob("ld-linux*"))
    return [loader, "--library-path", f"{libraries}:{libraries}/systemd", base / "usr/bin/systemd-nspawn"]


def boot_stage(base, root, stage, *options):
    (root / "stage").write_text(stage)
    boot(
        *(*nspawn(base), "--quiet", "--directory", root, "--register=no", "--keep-unit", *options),
        *("--private-network", "--link-journal=no", "--console=read-only", "--boot", "--"),
        *("systemd.unit=rig.service", "systemd.show_status=no"),
        timeout=1200,
    )


def add_release_1_0(root, suite):
    (root / "old").mkdir()
    archive = run("git", "archive", RELEASE_1_0, cwd=REPO, capture_output=True).stdout
    run("tar", "-x", "-C", root / "old", input=archive)
    pins = [set((folder / "constraints.txt").read_text().splitlines()) for folder in (root / "old", REPO)]
    if {pin for pin in pins[0] - pins[1] if "==" in pin}:
        download(root, suite, root / "old")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=PYTHONS, default="trixie")
    suite = parser.parse_args().suite
    require()
    base = bootstrap(suite, fetch=("passwd", "python3-venv"))
    with TemporaryDirectory(prefix="colocube-rig-") as scratch:
        root = Path(scratch) / "root"
        furnish(base, root, suite, "tests.rigs.systemd_checks")
        add_release_1_0(root, suite)
        boot_stage(base, root, "install")
        state, partition = root / "var/lib/colocube", Path(scratch) / "partition"
        state.rename(partition)
        state.mkdir()
        mounts = (f"--bind={partition}:/var/lib/colocube", "--tmpfs=/var/tmp")
        boot_stage(base, root, "read-only", "--read-only", *mounts)
        partition.replace(state)
        boot_stage(base, root, "uninstall")


if __name__ == "__main__":
    main()
