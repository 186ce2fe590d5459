"""Checks a backup whole, and unpacks it as a prop that is reset and locked. It changes nothing else."""

import json
import re
import shutil
import sqlite3
import struct
import zlib
from contextlib import closing, suppress
from importlib import metadata
from pathlib import Path, PureWindowsPath
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from colocube_firmware.common.errors import BadInput, quoted
from colocube_firmware.common.words import Text
from colocube_firmware.store import rows
from colocube_firmware.store.backup import LARGEST, LAYOUT, MANIFEST, MOST_THEME_FILES, THEME_FILE, is_litter
from colocube_firmware.store.database import FILE_NAME, is_damage
from colocube_firmware.store.migration import FORMAT, upgrade
from colocube_firmware.store.swap import CONFIG, THEME

SPARE_BYTES = 16 << 20
_LARGEST_READ = 1 << 20
_LARGEST_ROW = 2 << 20
_SQLITE_HEADER = struct.Struct(">16sH10xI")  # its name, the size of a page, and how many there are
_OF_THE_MOMENT = ("lock_open", "guest", "asleep", "next_run")
_REASONS = {
    "broken": "This is not a whole backup: it is cut short or damaged, or it is not a zip. Copy it again.",
    "foreign": "This zip is not a Colocube backup.",
    "newer": "This backup is from a newer Colocube. Upgrade this prop first.",
    "oversized": "This zip is larger, when unpacked, than a backup may be.",
    "outside": "This zip names a path outside its own folder, which no backup does.",
    "no_room": "There is too little free space on the prop to unpack this backup.",
    "config": "The settings in this backup can't be used.",
}


class BadBackup(BadInput):
    def __init__(self, reason: str, *details: str) -> None:
        super().__init__(_REASONS[reason], *details, "Nothing has changed.")
        self.reason, self.details = reason, details


class Contents(NamedTuple):
    runs: int
    memory: dict[str, Any]
    sound: bool
    """False if the history was damaged already when it was backed up."""
    from_later_release: bool = False


def unpack(source: IO[bytes], folder: Path, version: str | None = None) -> Contents:
    """Fills an empty folder with the config, the history in today's format, and the theme's folder.

    The installer gives this release's `version`, since the package is not installed yet.
    """
    try:
        with ZipFile(_ShortReads(source)) as archive:
            members = _members(archive)
            manifest = _manifest(archive, members)
            later = _release(str(manifest.get("version"))) > _release(version or metadata.version("colocube"))
            if later and any(name in manifest["files"] and not _limit(name) for name in members):
                raise BadBackup("newer")
            _check_members(archive, members, manifest["files"])
            require_room(folder, sum(member.file_size for member in members.values()))
            (folder / THEME).mkdir()
            for name, member in members.items():
                with archive.open(member) as packed, (folder / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
        raise BadBackup("broken") from None
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as database:
            contents = _reset_history(database, manifest.get("history_crc") == members[FILE_NAME].CRC)
            return contents._replace(from_later_release=later)
    except (sqlite3.Error, UnicodeError) as error:
        if is_damage(error):
            raise BadBackup("broken", f"{FILE_NAME}: {error}.") from None
        raise


def require_room(folder: Path, size: int) -> None:
    if size + SPARE_BYTES > (free := shutil.disk_usage(folder).free):
        raise BadBackup(
            "no_room",
            Text(
                "It needs {size} MiB, and {size2} MiB is free.",
                size=size + SPARE_BYTES >> 20,
                size2=free >> 20,
            ),
        )


class _ShortReads:
    """zipfile reads the list of members in one piece, however long the zip says that it is."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.tell, self.seekable = file, file.tell, file.seekable

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == 0 and offset < 0:
            raise BadZipFile
        return self._file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        if size > _LARGEST_READ:
            raise BadBackup("foreign")
        return self._file.read(size if size >= 0 else _LARGEST_READ)


def _members(archive: ZipFile) -> dict[str, ZipInfo]:
    """Safari unpacks a download, and zipping it again puts all in a folder, with litter beside it."""
    files = []
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)  # which knows both kinds of slash
        if path.anchor or ".." in path.parts or member.external_attr >> 28 == 0o12:  # a link
            raise BadBackup("outside", quoted(member.filename))
        if path.parts and not member.is_dir() and not is_litter(path.as_posix()):
            files.append((path.as_posix(), member))
    roots = [name.removesuffix(MANIFEST) for name, _ in files if name.rpartition("/")[2] == MANIFEST]
    members = {name.removeprefix(roots[0]): member for name, member in files} if len(roots) == 1 else {}
    if not members or len(members) < len(files):
        raise BadBackup("foreign")
    if any(m.flag_bits & 1 or m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in members.values()):
        raise BadBackup("foreign", Text("It has a password, or an unusual compression."))
    return members


def _manifest(archive: ZipFile, members: dict[str, ZipInfo]) -> dict[str, Any]:
    with archive.open(members[MANIFEST]) as file:
        text = file.read(LARGEST[MANIFEST])
    with suppress(ValueError, RecursionError):
        match manifest := json.loads(text):
            case {"format": int(layout)} if layout > LAYOUT:
                raise BadBackup("newer")
            case {"format": 1, "files": list()}:
                return dict(manifest)
    raise BadBackup("foreign")


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]{1,9}", version)[:3]]


def _limit(name: str) -> int | None:
    """In bytes. None if no backup has such a file."""
    return None if name == THEME else LARGEST.get(THEME if THEME_FILE.fullmatch(name) else name)


def _check_members(archive: ZipFile, members: dict[str, ZipInfo], listed: list[Any]) -> None:
    """zipfile never gives more than a member's stated size, so those sizes can be believed."""
    for name, member in members.items():
        if not (limit := _limit(name)):
            raise BadBackup("foreign", Text("It holds {name}.", name=quoted(name)))
        if member.file_size > limit:
            raise BadBackup(
                "oversized", Text("{name} is over {size:,} KiB.", name=quoted(name), size=limit >> 10)
            )
    if sum(name.startswith(f"{THEME}/") for name in members) > MOST_THEME_FILES:
        raise BadBackup(
            "oversized",
            Text("Its theme has over {most_theme_files} files.", most_theme_files=MOST_THEME_FILES),
        )
    for name in (CONFIG, FILE_NAME, *map(str, listed)):
        if name not in members and not is_litter(name):
            raise BadBackup("broken", Text("{name} is missing.", name=quoted(name)))
    with archive.open(members[FILE_NAME]) as file:
        size = _SQLITE_HEADER.size
        name_of_kind, page, pages = _SQLITE_HEADER.unpack(file.read(size).ljust(size))
    if name_of_kind != b"SQLite format 3\0":
        raise BadBackup("foreign", Text("Its {file_name} is not a history of runs.", file_name=FILE_NAME))
    if members[FILE_NAME].file_size > page * pages:
        raise BadBackup(
            "oversized", Text("Its {file_name} is larger than the history in it.", file_name=FILE_NAME)
        )


def _reset_history(database: sqlite3.Connection, as_backed_up: bool) -> Contents:
    _check_sizes(database)
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise BadBackup("newer")
    if version >= 1:
        database.execute("PRAGMA journal_mode = WAL")
        upgrade(database, version)
    with closing(sqlite3.connect(":memory:")) as ours:
        upgrade(ours, 0)
        if version < 1 or _shape(database) != _shape(ours):
            raise BadBackup("foreign", Text("Its {file_name} is not a history of runs.", file_name=FILE_NAME))
    # A prop plays on with a damaged page in its history, and its backup is still the best that there is.
    sound = False
    with suppress(sqlite3.DatabaseError):
        sound = database.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    if not (sound or as_backed_up):
        raise BadBackup("broken", Text("Its {file_name} is damaged.", file_name=FILE_NAME))
    with database:
        rows.close_last(database)
        database.executemany("DELETE FROM memory WHERE key = ?", [(key,) for key in _OF_THE_MOMENT])
    runs = database.execute("SELECT count(*) FROM runs").fetchone()[0]
    return Contents(runs, rows.read_memory(database), sound)


def _check_sizes(database: sqlite3.Connection) -> None:
    """A row is read whole, and so is the table of what the prop remembers. dbstat reads neither."""
    query = "SELECT max(max(mx_payload), total(pgsize * (name = 'memory'))) FROM dbstat"
    with suppress(sqlite3.DatabaseError):  # damage is judged later
        if (database.execute(query).fetchone()[0] or 0) > _LARGEST_ROW:
            raise BadBackup("oversized")


def _shape(database: sqlite3.Connection) -> set[tuple[Any, ...]]:
    query = """SELECT m.type, m.name, m.tbl_name, c.name FROM sqlite_master m
        LEFT JOIN pragma_table_info(m.name) c WHERE m.name NOT LIKE 'sqlite_stat%'"""
    return set(database.execute(query))
