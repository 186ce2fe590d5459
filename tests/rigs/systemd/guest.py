"""Builds the Debian guests that the systemd and QEMU rigs boot. Needs root and mmdebstrap.

A guest has no network, so whatever its installer will ask apt and pip for is fetched beforehand, from
where this machine's own apt and pip get theirs.
"""

import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

REPO = Path(__file__).parents[3]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "colocube-rigs"
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
PASSED = "ALL PASSED"
VISIT, PHONE = "In the browser:", "phone"

_BASE = ["systemd", "systemd-sysv", "systemd-container", "udev", "dbus", "kmod", "python3", "hostname"]
_UNIT = """\
[Unit]
Wants=multi-user.target dbus.service
After=multi-user.target dbus.service
SuccessAction=poweroff-force
FailureAction=poweroff-force

[Service]
Type=oneshot
WorkingDirectory=/src
Environment=NO_COLOR=1 PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels
ExecStart=/usr/bin/python3 -B -u -m {module}
StandardOutput=tty
StandardError=tty
TTYPath=/dev/console
"""


def run(*command, **options):
    return subprocess.run([str(word) for word in command], check=True, **options)


def require(*programs):
    missing = [program for program in ("mmdebstrap", *programs) if not shutil.which(program)]
    if os.geteuid() or missing:
        sys.exit(f"This rig needs Debian, root and these programs: {', '.join(['mmdebstrap', *programs])}.")


def mirror():
    fields = "--format=$(LABEL) $(REPO_URI)"
    targets = run("apt-get", "indextargets", fields, capture_output=True, text=True).stdout
    for line in targets.splitlines():
        if line.startswith("Debian ") and len(line.split()) == 2:
            return line.split()[1]
    sys.exit('apt knows of no Debian mirror. Run "apt-get update".')


def proxies():
    settings = run("apt-config", "dump", capture_output=True, text=True).stdout.splitlines()
    return [f"--aptopt={line}" for line in settings if "::proxy" in line.lower()]


def bootstrap(suite, include=(), fetch=(), also=()):
    """A root with `include` installed, and `fetch` waiting in apt's cache. It is kept for the next run."""
    root = CACHE / f"{suite}-{zlib.crc32(repr((_BASE, include, fetch, also)).encode()):08x}"
    if not root.exists():
        partial = root.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        download = f'chroot "$1" apt-get install -qq -d --no-install-recommends {" ".join(fetch)}'
        print(f"Bootstrapping {suite} into {root}", flush=True)
        run(
            *("mmdebstrap", "--quiet", "--variant=apt", "--skip=cleanup/apt", *proxies()),
            *(f"--include={','.join([*_BASE, *include])}", f"--customize-hook={download}", suite, partial),
            *(f"deb {mirror()} {name} main" for name in (suite, *also)),
        )
        partial.rename(root)
    return root


def download(root, suite, project, wheels=(), sources=()):
    pip = [sys.executable, "-m", "pip", "download", "-qq", "-c", project / "constraints.txt"]
    pip += ["-d", root / "wheels"]
    run(*pip, "--python-version", PYTHONS[suite], "--only-binary=:all:", "hatchling", project, *wheels)
    if sources:
        run(*pip, "--no-deps", *sources)


def furnish(base, root, suite, module, wheels=(), sources=()):
    """Copy a bootstrapped root, and add this checkout, its packages and a unit that runs `module`."""
    run("cp", "-a", base, root)
    ignored = shutil.ignore_patterns("__pycache__")
    for folder in ("engine", "firmware", "hardware/colocube_hardware", "deploy", "tests/rigs"):
        shutil.copytree(REPO / folder, root / "src" / folder, ignore=ignored)
    for name in ("pyproject.toml", "constraints.txt", "README.md"):
        shutil.copy(REPO / name, root / "src")
    download(root, suite, REPO, wheels, sources)
    (root / "etc/systemd/system/rig.service").write_text(_UNIT.format(module=module))
    (root / "etc/hostname").write_text("prop\n")
    (root / "etc/apt/apt.conf.d/rig").write_text('Acquire::Retries "0";\n')
    for getty in ("console-getty", "serial-getty@ttyS0"):
        (root / f"etc/systemd/system/{getty}.service").symlink_to("/dev/null")


def boot(*command, timeout, hear=lambda line: None):
    """Pass the guest's console on, and fail unless its checks got to their end."""
    words = ["timeout", "--foreground", "--kill-after=10", str(timeout), *map(str, command)]
    passed = False
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as guest:
        for raw in guest.stdout:
            line = raw.decode(errors="replace").rstrip()
            passed |= line == PASSED
            print(line, flush=True)
            hear(line)
    if not passed:
        sys.exit("The guest's checks failed.")
