"""`make systemd`: the shipped installer and unit under a real systemd, in a container with no network.

The guest boots three times for the service, once for an upgrade, and once for an owner with a browser. The
checks that run inside it are in checks.py.
"""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rigs.systemd.guest import (
    PHONE,
    PYTHONS,
    REPO,
    VISIT,
    boot,
    bootstrap,
    download,
    furnish,
    require,
    run,
)

RELEASES = {"old": "a12ae62", "last": "c192630"}


def nspawn(base):
    """The guest's own systemd-nspawn, on the guest's own libraries, so this machine needs no systemd."""
    libraries = base / f"usr/lib/{platform.machine()}-linux-gnu"
    loader = next(libraries.glob("ld-linux*"))
    return [loader, "--library-path", f"{libraries}:{libraries}/systemd", base / "usr/bin/systemd-nspawn"]


def boot_stage(base, root, stage, *options, network="--private-network", **listener):
    (root / "stage").write_text(stage)
    boot(
        *(*nspawn(base), "--quiet", "--directory", root, "--register=no", "--keep-unit", network, *options),
        *("--link-journal=no", "--console=read-only", "--boot", "--"),
        *("systemd.unit=rig.service", "systemd.show_status=no"),
        timeout=1200,
        **listener,
    )


def add_release(folder, commit, suite):
    folder.mkdir()
    archive = run("git", "archive", commit, cwd=REPO, capture_output=True).stdout
    run("tar", "-x", "-C", folder, input=archive)
    pins = [set((source / "constraints.txt").read_text().splitlines()) for source in (folder, REPO)]
    if {pin for pin in pins[0] - pins[1] if "==" in pin}:
        download(folder.parent, suite, folder)


def try_the_service(base, root, suite):
    add_release(root / "old", RELEASES["old"], suite)
    boot_stage(base, root, "install")
    state, partition = root / "var/lib/colocube", root.with_name("partition")
    state.rename(partition)
    state.mkdir()
    mounts = (f"--bind={partition}:/var/lib/colocube", "--tmpfs=/var/tmp")
    boot_stage(base, root, "read-only", "--read-only", *mounts)
    partition.replace(state)
    boot_stage(base, root, "uninstall")


def upgrade_the_last_release(base, root, suite):
    add_release(root / "last", RELEASES["last"], suite)
    boot_stage(base, root, "last release")


def be_an_owner(base, root, browser):
    """The browser runs on this machine, in a network that holds only it and the guest."""
    network = f"colocube-rig-{os.getpid()}"
    inside = ["nsenter", f"--net=/run/netns/{network}", sys.executable, "-m", "tests.rigs.visits"]

    def hear(line):
        if line.startswith(VISIT):
            visits = line.removeprefix(VISIT).split()
            status = subprocess.call([*inside, browser, "http://127.0.0.1:8080", root / PHONE, *visits])
            (root / PHONE / "outcome").write_text(str(status))

    run("ip", "netns", "add", network)
    try:
        run("ip", "-netns", network, "link", "set", "lo", "up")
        boot_stage(base, root, "owner", network=f"--network-namespace-path=/run/netns/{network}", hear=hear)
    finally:
        run("ip", "netns", "delete", network)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=PYTHONS, default="trixie")
    parser.add_argument("--only", choices=("service", "upgrade", "owner"), action="append")
    parser.add_argument("--browser", choices=("chromium", "firefox"), default="chromium")
    options = parser.parse_args()
    suite = options.suite
    require("ip", "nsenter")
    base = bootstrap(suite, fetch=("passwd", "python3-venv"))
    with TemporaryDirectory(prefix="colocube-rig-") as scratch:
        root = Path(scratch) / "root"
        furnish(base, root, suite, "tests.rigs.systemd.checks")
        if not options.only or "service" in options.only:
            try_the_service(base, root, suite)
        if not options.only or "upgrade" in options.only:
            upgrade_the_last_release(base, root, suite)
        if not options.only or "owner" in options.only:
            be_an_owner(base, root, options.browser)


if __name__ == "__main__":
    main()
