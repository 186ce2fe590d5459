"""One zip of the config, the runs and the theme, taken while the prop plays. docs/install.md has its form."""

import json
import re
import sqlite3
import time
from contextlib import closing, suppress
from fnmatch import fnmatchcase
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.common.textfile import read_text
from colocube_firmware.common.words import Text
from colocube_firmware.config import parse_config
from colocube_firmware.config.last_good import load_whole
from colocube_firmware.config.load import MAX_CONFIG_BYTES
from colocube_firmware.store import swap
from colocube_firmware.store.database import FILE_NAME, Damaged, connect, connect_somehow
from colocube_firmware.store.swap import CONFIG, THEME

LAYOUT = 1
MANIFEST = "colocube-backup.json"
MOST_THEME_FILES = 16
LARGEST = {MANIFEST: 64 << 10, CONFIG: 3 * MAX_CONFIG_BYTES, THEME: 16 << 20, FILE_NAME: 16 << 30}
THEME_FILE = re.compile(rf"{THEME}/[^\x00-\x1f/\\:.][^\x00-\x1f/\\:]{{0,79}}")
_LITTER = (
    *(".*", "__macosx", "icon\r"),  # macOS and Linux
    *(
        "*thumbs*.db",
        "desktop.ini",
        "*zone.identifier",
        "$recycle.bin",
        "system volume information",
    ),  # Windows
    *("@eadir", "*~"),  # a Synology, and text editors
)
_ZIP_BEGINS, _ZIP_ENDS = (1980, 1, 1, 0, 0, 0), (2107, 1, 1, 0, 0, 0)


def is_litter(name: str) -> bool:
    """Whether a system left this file in a folder, unasked."""
    return any(fnmatchcase(part, pattern) for part in name.lower().split("/") for pattern in _LITTER)


def add_text(archive: ZipFile, name: str, text: str) -> None:
    """A Pi that has never been told the time may be in 1970, which a zip can't hold."""
    member = ZipInfo(name, min(max(time.localtime()[:6], _ZIP_BEGINS), _ZIP_ENDS))
    archive.writestr(member, text.encode(errors="replace"), ZIP_DEFLATED)


def write_backup(target: IO[bytes], config_file: Path | None, state_dir: Path, scratch: Path) -> int:
    """Returns the number of runs. `scratch` is an empty folder with room for a copy of the history."""
    if swap.is_due(state_dir):
        raise Failure(
            Text("A restore is not finished. The prop finishes it as it starts; back up after that.")
        )
    text = read_text(config_file, MAX_CONFIG_BYTES) if config_file else ""
    try:
        config = parse_config(text, str(config_file))
        load_whole(config_file, state_dir)
    except BadInput as error:
        raise Failure(f"{error}\nPut the config right first, or the backup could not be restored.") from None
    try:
        runs = _copy_history(state_dir / FILE_NAME, scratch / FILE_NAME)
        with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            add_text(archive, CONFIG, text)
            for name in _theme_files(state_dir):
                with suppress(FileNotFoundError):  # the owner has just removed it
                    archive.write(state_dir / name, name)
            archive.write(scratch / FILE_NAME, FILE_NAME)
            manifest = {
                "format": LAYOUT,
                "version": version("colocube"),
                "prop": config.prop.id,
                "made_at": round(time.time()),
                "files": archive.namelist(),
                "history_crc": archive.getinfo(FILE_NAME).CRC,
            }
            add_text(archive, MANIFEST, json.dumps(manifest, indent=2))
    except (sqlite3.Error, Damaged) as error:
        raise Failure(
            Text(
                "No backup was made: the history in {state_dir} can't be copied: {error}.",
                state_dir=state_dir,
                error=error,
            )
        ) from None
    return runs


def _copy_history(path: Path, target: Path) -> int:
    if not path.exists():
        connect(target, create=True).close()
        return 0
    with closing(connect_somehow(path)) as database, closing(sqlite3.connect(target)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA synchronous = OFF")
        database.backup(copy)  # in one step, so it sees one moment, and the writer goes on meanwhile
        return int(copy.execute("SELECT count(*) FROM runs").fetchone()[0])


def _theme_files(state_dir: Path) -> list[str]:
    folder = state_dir / THEME
    # Under sudo, a link could lead to any file on the machine.
    found = sorted(folder.iterdir()) if folder.is_dir() and not folder.is_symlink() else []
    sizes = {f"{THEME}/{f.name}": f.stat().st_size for f in found if f.is_file() and not f.is_symlink()}
    names = [name for name in sizes if THEME_FILE.fullmatch(name) and not is_litter(name)]
    if len(names) > MOST_THEME_FILES or any(sizes[name] > LARGEST[THEME] for name in names):
        raise Failure(
            Text(
                "No backup was made: {folder} may hold {most_theme_files} files of {size} MiB each, "
                "and holds more.",
                folder=folder,
                most_theme_files=MOST_THEME_FILES,
                size=LARGEST[THEME] >> 20,
            )
        )
    return names
