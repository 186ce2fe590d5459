"""The pinned Python packages for a Pi.

uv resolves them, because pip would judge each requirement's markers by this machine's Python.
"""

import os
import subprocess
import sys
from pathlib import Path

from colocube_firmware.common.errors import Failure
from colocube_hardware import probe

from . import REPO

# Bookworm's and Trixie's Python, and the minor version of their C library.
GLIBC = {"3.11": 36, "3.13": 41}
_PIP = (sys.executable, "-m", "pip")


def normal(requirement: str) -> str:
    return requirement.lower().replace("_", "-")


def resolve(python: str) -> set[str]:
    """The pi extra, both LED backends, and what installs and builds them, each as name==version."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"]
    newest_known_to_uv = min(GLIBC[python], 40)
    command += ["--python-version", python, "--python-platform", f"aarch64-manylinux_2_{newest_known_to_uv}"]
    command += ["--only-binary", ":all:", "--no-binary", probe.WS281X.package]
    command += ["--constraint", "constraints.txt", "--extra", "pi", "pyproject.toml", "-"]
    more = "\n".join([probe.WS281X.package, probe.PIO.package, "pip", "setuptools"])
    done = subprocess.run(
        command, cwd=REPO, input=more, stdout=subprocess.PIPE, text=True, env=_pip_index() | os.environ
    )
    if done.returncode:
        raise Failure(f"The Pi's packages do not resolve for aarch64 on Python {python}.")
    resolved = {normal(line) for line in done.stdout.split()}
    pins = {normal(line) for line in (REPO / "constraints.txt").read_text().splitlines()}
    if unpinned := resolved - pins:
        raise Failure(f"Add to constraints.txt: {', '.join(sorted(unpinned))}")
    return resolved


def download(python: str, folder: Path) -> None:
    pins = resolve(python)
    source = {pin for pin in pins if pin.startswith(normal(probe.WS281X.package))}
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, GLIBC[python] + 1))]
    for_a_pi = ["--python-version", python, *(f"--platform={tag}_aarch64" for tag in tags)]
    command = [*_PIP, "download", "-qq", "--no-deps", "--dest", str(folder)]
    subprocess.run([*command, *for_a_pi, "--only-binary=:all:", *sorted(pins - source)], check=True)
    subprocess.run([*command, f"--no-binary={probe.WS281X.package}", *source], check=True)


def _pip_index() -> dict[str, str]:
    asked = subprocess.run([*_PIP, "config", "get", "global.index-url"], capture_output=True, text=True)
    url = os.environ.get("PIP_INDEX_URL", asked.stdout.strip())
    return {"UV_DEFAULT_INDEX": url} if url else {}
