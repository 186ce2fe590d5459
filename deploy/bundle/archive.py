"""Lays the release out and packs it, with nothing in it that tells of the machine that built it."""

import gzip
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from . import REPO

_SHIPPED = (
    "README.md",
    "Makefile",
    "pyproject.toml",
    "constraints.txt",
    "engine",
    "firmware",
    "hardware",
    "deploy",
    "docs",
)


def copy_product(folder: Path) -> None:
    """Only what git tracks: a checkout may hold its owner's own files."""
    for name in _git("ls-files", "-z", *_SHIPPED, ":!deploy/bundle").split("\0")[:-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPO / name, folder / name)


def build_wheel(folder: Path, target: Path) -> None:
    command = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={target}"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def commit_time() -> int:
    return int(_git("log", "-1", "--format=%ct"))


def pack(folder: Path, target: Path, time: int) -> None:
    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        mode = 0o755 if entry.mode & 0o100 else 0o644
        return entry.replace(uid=0, gid=0, uname="", gname="", mtime=time, mode=mode, deep=False)

    target.parent.mkdir(exist_ok=True)
    draft = target.with_suffix(".partial")
    with (
        draft.open("wb") as file,
        gzip.GzipFile("", "wb", fileobj=file, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as archive,
    ):
        archive.add(folder, folder.name, filter=anonymous)
    draft.replace(target)


def pack_card(release: Path, target: Path) -> None:
    """What the owner unzips onto the boot drive. No name in it is one of Imager's."""
    draft = target.with_suffix(".partial")
    with zipfile.ZipFile(draft, "w") as card:
        for file in (*sorted((REPO / "deploy/card").iterdir()), release):
            entry = zipfile.ZipInfo(file.name)
            entry.external_attr = 0o100644 << 16
            card.writestr(entry, file.read_bytes())
    draft.replace(target)


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=REPO, text=True)
