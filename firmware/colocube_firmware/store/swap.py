"""Puts restored files in the place of the old ones, so that a power cut leaves all the old or all the new.

The files are gathered in a folder whose name says how far the restore has come:

    restore.part    Being unpacked and checked. A start throws it away.
    restore.ready   Whole and on the disk. Replacing the config, which is atomic, is what commits it.
    restore.due     Committed. Its files are moving into place, and a start goes on with that.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from colocube_firmware.common.disk import sync
from colocube_firmware.store.database import FILE_NAME, SWAPPING, Damaged, TooNew, connect_somehow
from colocube_firmware.store.disk import hand_over

PART, READY, DUE = "restore.part", "restore.ready", "restore.due"
NEW, OLD = "new", "old"
CONFIG, THEME = "config.toml", "theme"
FIRST_VISIT_DONE = "first-visit-done"
SCRATCH = "backup.part"
REPLACED = "replaced"
NEWEST_KEPT = 3
_CONFIG_PLACE = "config-place.json"


def make_ready(state_dir: Path, config_file: Path) -> None:
    part = state_dir / PART
    (part / _CONFIG_PLACE).write_text(json.dumps(str(config_file.absolute())), encoding="ascii")
    (part / REPLACED).mkdir()
    (part / NEW / FIRST_VISIT_DONE).touch()  # a backup is a prop that has been set up
    for path in (*part.rglob("*"), part):
        path.chmod(0o750 if path.is_dir() else 0o640)
        hand_over(path, state_dir)
        sync(path)
    part.rename(state_dir / READY)
    sync(state_dir)


def discard(state_dir: Path) -> None:
    """Give up a restore that is not committed."""
    shutil.rmtree(state_dir / PART, ignore_errors=True)
    if (state_dir / READY).exists():
        (state_dir / READY).rename(state_dir / PART)  # half of it must never pass for ready
        sync(state_dir)
        shutil.rmtree(state_dir / PART, ignore_errors=True)


def is_due(state_dir: Path) -> bool:
    """Whether a restore is committed, and not yet finished."""
    ready = state_dir / READY
    try:
        if (state_dir / DUE).exists():
            return True
        config_file = Path(json.loads((ready / _CONFIG_PLACE).read_bytes()))
        return config_file.read_bytes() == (ready / NEW / CONFIG).read_bytes()
    except (OSError, ValueError):
        return False


def recover(state_dir: Path) -> None:
    """Finish or undo whatever a power cut interrupted. The caller holds the directory's claim."""
    shutil.rmtree(state_dir / SCRATCH, ignore_errors=True)
    if is_due(state_dir):
        finish(state_dir)
    discard(state_dir)


def finish(state_dir: Path) -> None:
    """Stopped at any point, it can be run again. The database must not be open for writing."""
    due, kept = state_dir / DUE, state_dir / REPLACED
    if (state_dir / READY).exists():
        (state_dir / READY).rename(due)
        sync(state_dir)
    with SWAPPING:
        _exchange(state_dir, FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm")
        _exchange(state_dir, THEME)
    _exchange(state_dir, FIRST_VISIT_DONE)
    if (due / OLD).exists():
        if not kept.exists():
            _move(due / REPLACED, kept)  # made with the rest, so it has the right owner
        _move(due / OLD, kept / str(max(replaced(state_dir), default=0) + 1))
    _prune(state_dir)
    if due.exists():
        shutil.rmtree(due)
        sync(state_dir)


def replaced(state_dir: Path) -> dict[int, Path]:
    """What restores have replaced, oldest first. Each is laid out as a state directory, with its config."""
    folders = (state_dir / REPLACED).glob("*")
    return dict(sorted((int(folder.name), folder) for folder in folders if folder.name.isdecimal()))


def _exchange(state_dir: Path, name: str, *companions: str) -> None:
    due = state_dir / DUE
    if (due / NEW / name).exists():
        for each in (name, *companions):
            if (state_dir / each).exists():
                _move(state_dir / each, due / OLD / each)
        _move(due / NEW / name, state_dir / name)


def _move(source: Path, target: Path) -> None:
    source.rename(target)
    sync(target.parent, source.parent)


def _prune(state_dir: Path) -> None:
    """The longest history stays too, or trying a few backups in a row would cost the one that mattered."""
    older = list(replaced(state_dir).values())[:-NEWEST_KEPT]
    lengths = {folder: runs for folder in older if (runs := _runs_in(folder)) is not None}
    for folder in sorted(lengths, key=lambda folder: -lengths[folder])[1:]:
        _move(folder, state_dir / DUE / f"dropped-{folder.name}")


def _runs_in(folder: Path) -> int | None:
    """None if they can't be counted. That history may be the longest, so it stays."""
    if not (folder / FILE_NAME).exists():
        return 0
    try:
        with closing(connect_somehow(folder / FILE_NAME)) as database:
            return int(database.execute("SELECT count(*) FROM runs").fetchone()[0])
    except (sqlite3.Error, Damaged, TooNew):
        return None
