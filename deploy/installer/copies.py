"""Copies of the config and the database as one version left them, since it can't read a newer one's.

They are made and put back while the service is stopped. The files are then consistent as they lie, even
after a crash, and a damaged database is copied as faithfully as a sound one.
"""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from colocube_firmware.common.disk import make_like, sync
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import last_good, load_config
from colocube_firmware.store import own_book
from colocube_firmware.store.database import FILE_NAME
from colocube_firmware.store.disk import hand_over
from colocube_firmware.store.swap import FIRST_VISIT_DONE, THEME
from colocube_firmware.tools.doctor.needs import DROP_IN, UNIT

from .settings import CONFIG, STATE
from .system import System

COPIES = "var/backups/colocube"

_NEWER = "rolled-back-"
# The log comes after the file: beside any other file than its own, it would spoil it.
_FILES = (FILE_NAME, f"{FILE_NAME}-wal", "colocube.unsaved", last_good.FILE_NAME)


def take(system: System, name: str, theme: bool = False) -> str:
    """Returns the folder. It is there whole, or not at all. `theme` adds the rest that a restore replaces."""
    copy = f"{COPIES}/{name}"
    if system.announce(f"copy the config and the runs to /{copy}"):
        folder, draft = system.root / copy, system.root / f"{COPIES}/partial"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(0o700, parents=True)
        try:
            for path in (CONFIG, UNIT, DROP_IN, *(f"{STATE}/{name}" for name in _FILES)):
                if (file := system.root / path).exists():
                    _copy(file, draft / file.name)
            if theme:
                _copy_theme(system.root / STATE, draft)
        except BaseException:
            shutil.rmtree(draft)
            raise
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
        sync(folder, folder.parent)
    return copy


def keep_newer(system: System) -> str:
    """What a rollback replaces. No later run of the installer removes it."""
    names = (f"{_NEWER}{number}" for number in count(1))
    return take(system, next(name for name in names if not system.has(f"{COPIES}/{name}")), theme=True)


def put_back_database(system: System, copy: str) -> None:
    state = system.root / STATE
    if state.is_dir() and system.announce(f"put back the runs from /{copy}"):
        names = [name for name in _FILES if system.has(f"{copy}/{name}")]
        for name in names:
            _copy(system.root / copy / name, state / f"{name}.new")
        for name in (f"{FILE_NAME}-shm", *reversed(_FILES)):
            if name != FILE_NAME or name not in names:
                (state / name).unlink(missing_ok=True)
        for name in names:
            (state / f"{name}.new").replace(state / name)
        sync(state)
        if system.has(f"{copy}/{THEME}"):
            _copy_theme(system.root / copy, state)


def prune(system: System, keep: str) -> None:
    for folder in sorted(system.root.glob(f"{COPIES}/*")):
        if folder.name != keep and not folder.name.startswith(_NEWER):
            system.remove_tree(f"{COPIES}/{folder.name}")


def earlier_seed(system: System) -> int | None:
    """Books printed before a rollback must be right again after the next upgrade."""
    configs = system.root.glob(f"{COPIES}/{_NEWER}*/{Path(CONFIG).name}")
    with suppress(ValueError, BadInput, OSError):
        return load_config(max(configs, key=lambda file: (len(file.parent.name), file))).book.seed or None
    return own_book.earlier_seed(system.root / STATE) or None


def _copy_theme(source: Path, target: Path) -> None:
    """From one folder that is laid out as the state directory to another, with the first visit's mark."""
    shutil.rmtree(target / THEME, ignore_errors=True)
    (target / THEME).mkdir(0o750)
    hand_over(target / THEME, target)
    (target / FIRST_VISIT_DONE).unlink(missing_ok=True)
    for file in (*source.glob(f"{THEME}/*"), source / FIRST_VISIT_DONE):
        if file.is_file():
            _copy(file, target / file.relative_to(source))


def _copy(source: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    with source.open("rb") as old, target.open("xb") as new:
        make_like(new.fileno(), source.stat())
        shutil.copyfileobj(old, new)
        new.flush()
        os.fsync(new.fileno())
