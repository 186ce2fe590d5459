"""Versions live side by side, each with its own source and virtual environment."""

import hashlib
import platform
import shutil
import sys
import tomllib
from pathlib import Path

from colocube_firmware.tools.doctor.needs import CURRENT
from colocube_hardware import probe

from .system import System

SOURCE = Path(__file__).resolve().parents[2]
HOME = "opt/colocube"
RELEASES = f"{HOME}/releases"
PREVIOUS = f"{HOME}/previous"

_FILES = ("pyproject.toml", "constraints.txt", "README.md")
_FOLDERS = ("engine/colocube_engine", "hardware/colocube_hardware", "firmware/colocube_firmware", "deploy")


def version() -> str:
    return str(tomllib.loads((SOURCE / "pyproject.toml").read_text())["project"]["version"])


def shipped(name: str) -> str:
    return (SOURCE / "deploy" / name).read_text()


def wheels_for(machine: str, python: str) -> str:
    """Where the release file keeps one system's packages. A checkout has none."""
    return f"wheels/{machine}-{python}"


WHEELS = wheels_for(platform.machine(), "{}.{}".format(*sys.version_info))


def linked(system: System, link: str = CURRENT) -> str | None:
    """The name of the release that a link leads to."""
    return (system.root / link).resolve().name if (system.root / link).exists() else None


def build(system: System, model: probe.Model | None, backend: probe.LedBackend | None) -> str:
    """Returns the release's name. What is there already costs nothing and needs no network."""
    name = _name(model is not None)
    release = f"{RELEASES}/{name}"
    if not system.has(f"{release}/complete"):
        _create(system, release, "[pi]" if model else "")
    # rpi_ws281x needs a compiler, and so perhaps the network. It waits until the config asks for it.
    if model and model.led_backend is probe.PIO:
        backend = probe.PIO
    if backend and not system.has(f"{release}/has-{backend.package}"):
        if backend is probe.WS281X:
            system.install_packages("gcc", "libc6-dev", "python3-dev")
        _pip(system, release, backend.package)
        system.put(f"{release}/has-{backend.package}", "")
    return name


def prune(system: System, keep: list[str]) -> None:
    for folder in sorted(system.root.glob(f"{RELEASES}/*")):
        if folder.name not in keep:
            system.remove_tree(f"{RELEASES}/{folder.name}")


def lend_packages(system: System, name: str) -> None:
    """Let the installer import a release's packages, which were installed for this same Python."""
    sys.path += map(str, (system.root / RELEASES / name).glob("venv/lib/python*/site-packages"))


def python_says(system: System, name: str, script: str, *arguments: str) -> str:
    """For what only a release's own packages can tell."""
    python = system.root / RELEASES / name / "venv/bin/python"
    return system.ask(str(python), "-I", "-X", "utf8", "-c", script, *arguments)


def refuses_board(system: System, name: str) -> bool:
    script = "from colocube_hardware import probe; print(probe.ws281x_knows_board())"
    return python_says(system, name, script) == "False"


def _create(system: System, release: str, extra: str) -> None:
    bundled = (SOURCE / WHEELS).is_dir()
    if not bundled and (SOURCE / "wheels").is_dir():
        print("The packages in this file are for another system or Python, so they come from the internet.")
    system.install_packages("passwd", *(() if bundled else ("python3-venv",)))
    system.remove_tree(release)
    source, venv = system.root / release / "source", system.root / release / "venv"
    try:
        if system.announce(f"copy the source to /{release}/source"):
            _copy(source)
        system.run(sys.executable, "-m", "venv", *(["--without-pip"] if bundled else []), venv)
        _pip(system, release, f"{'colocube' if bundled else source}{extra}")
    except BaseException:
        system.remove_tree(release)
        raise
    system.put(f"{release}/complete", "")


def _pip(system: System, release: str, package: str) -> None:
    folder = system.root / release
    pip: list[str | Path] = ["-m", "pip", "install"]
    if wheel := next((SOURCE / WHEELS).glob("pip-*.whl"), None):
        # pip runs from inside its own wheel, so that the system needs neither pip nor python3-venv.
        pip = [wheel / "pip", "install", "--isolated", "--no-index", "--find-links", SOURCE / WHEELS]
    # The service can't write its own bytecode, and would compile everything at every start.
    pip += ["--quiet", "--disable-pip-version-check", "--no-cache-dir", "--compile", "--prefer-binary"]
    system.run(folder / "venv/bin/python", *pip, "-c", folder / "source/constraints.txt", package)
    system.run("sync", "--file-system", folder)


def _sources() -> list[Path]:
    folders = (*_FOLDERS, WHEELS)
    found = [file.relative_to(SOURCE) for folder in folders for file in (SOURCE / folder).rglob("*")]
    wanted = [file for file in found if (SOURCE / file).is_file() and "__pycache__" not in file.parts]
    return sorted([*map(Path, _FILES), *wanted])


def _name(for_a_pi: bool) -> str:
    digest = hashlib.sha256(repr((sys.version_info[:2], for_a_pi)).encode())
    for file in _sources():
        digest.update(bytes(file) + hashlib.sha256((SOURCE / file).read_bytes()).digest())
    return f"{version()}-{digest.hexdigest()[:10]}"


def _copy(target: Path) -> None:
    for file in _sources():
        (target / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SOURCE / file, target / file)
    (target / "deploy/install.sh").chmod(0o755)
