"""The uploaded release, checked and unpacked where only root can change it."""

import re
import shutil
import tarfile
import tomllib
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from ..installer import release
from ..installer.install import HELPER_HOME
from ..installer.settings import STATE
from ..installer.system import System
from . import Refused
from .requests import open_plain

UPLOAD = f"{STATE}/update"
UNPACKED = f"{HELPER_HOME}/unpacked"
ROOM = 500_000_000
"""For the unpacked file and the new version, with some left for the running prop."""

_LARGEST = 250_000_000
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, tarfile.TarError, zipfile.BadZipFile, zlib.error)


def unpack(system: System) -> Path:
    """Returns its installer."""
    runs = sum(file.lstat().st_size for file in system.root.glob(f"{STATE}/colocube.db*"))
    # The runs are copied, and copied once more to put them back.
    if (free := shutil.disk_usage(system.root / HELPER_HOME).free) < (wanted := ROOM + 2 * runs):
        raise Refused("disk_full", f"The card has {free // 10**6} MB free, and needs {wanted // 10**6} MB.")
    folder = system.root / UNPACKED
    shutil.rmtree(folder, ignore_errors=True)
    try:
        with open_plain(system.root / UPLOAD) as file:
            _extract(_release_in(file), folder)
        version = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["version"]
    except (*_DAMAGE, KeyError) as error:
        raise Refused("bad_file", str(error)) from None
    if not ((folder / "deploy/install.sh").is_file() and (folder / release.WHEELS).is_dir()):
        raise Refused("bad_file", "It has no installer, or no packages for this system.")
    if _numbers(version) < _numbers(release.version()) or not (folder / "deploy/helper").is_dir():
        raise Refused("older", f"The file is version {version}.")
    return folder / "deploy/install.sh"


def discard(system: System) -> None:
    shutil.rmtree(system.root / UNPACKED, ignore_errors=True)
    (system.root / UPLOAD).unlink(missing_ok=True)


def _release_in(file: IO[bytes]) -> IO[bytes]:
    """The card's zip holds one."""
    zipped = file.read(2) == b"PK"
    file.seek(0)
    if not zipped:
        return file
    card = zipfile.ZipFile(file)
    names = [name for name in card.namelist() if re.fullmatch(r"colocube-.*-pi\.tar\.gz", name)]
    if not names:
        raise ValueError("The zip holds no release.")
    return card.open(names[0])


def _extract(file: IO[bytes], folder: Path) -> None:
    """Plain files alone, without the archive's top folder."""
    size = 0
    with tarfile.open(fileobj=file) as archive:
        for member in archive:
            name = PurePosixPath(member.name)
            size += member.size + tarfile.RECORDSIZE
            if name.is_absolute() or ".." in name.parts or size > _LARGEST:
                raise ValueError("It is too large, or has a path that leads elsewhere.")
            if member.isfile() and len(name.parts) > 1 and (source := archive.extractfile(member)):
                target = folder.joinpath(*name.parts[1:])
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
        while archive.fileobj.read(1 << 20):  # gzip's checksum is at the very end
            pass


def _numbers(version: object) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", str(version))[:3]]
