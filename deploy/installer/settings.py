"""The config: a fresh one, and the few keys that the installer sets in an owner's own."""

import os
import secrets
import stat
import tomllib
from collections.abc import Iterator
from dataclasses import replace

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.schema import Place, fold
from colocube_firmware.common.textfile import decoded, encoded
from colocube_firmware.config import BadConfig, parse_config
from colocube_firmware.config.last_good import load_whole
from colocube_firmware.config.mending import standard_toml
from colocube_firmware.store.own_book import new_seed

from . import release
from .system import System

CONFIG = "etc/colocube/config.toml"
STATE = "var/lib/colocube"
UNCLAIMED = f"{STATE}/unclaimed"
NOTHING_CHANGED = "Nothing has changed. Put that right, and run the installer again."

# Easy to type on a phone: no capitals and no look-alikes. Four of them make nearly 20 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SEED_NOTE = "Decides this prop's code book. After a change, every printed book is wrong."
_OWNER_NOTE = "The owner's password, for the pages at /owner. Keep it from staff and room software."


def password(groups: int) -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(groups))


class Draft:
    """The config as it will be. The file keeps the owner's comments and line ends."""

    def __init__(self, system: System, preset: str | None, text: str | None = None) -> None:
        """`text` takes the place of the file's."""
        self._system = system
        self._changes: list[tuple[Place, int | str, str]] = []
        self.fresh = not system.has(CONFIG)
        file = system.root / place(system)
        if self.fresh or text is not None:
            self._data = encoded(_fresh(preset) if text is None else text)
            self.config = parse_config(decoded(self._data))
        else:
            try:
                self.config = load_whole(file, system.root / STATE)
            except BadInput as error:
                way_in = () if system.unattended else _way_in(error)
                raise BadInput(*error.mistakes, NOTHING_CHANGED, *way_in) from None
            if preset not in (None, self.config.preset):
                raise BadInput(
                    f'--preset is for a first install. Set preset = "{preset}" in /{CONFIG} instead.'
                )
            self._data = file.read_bytes()
        self._toml = standard_toml(decoded(self._data), CONFIG, [])

    def seed_the_book(self, earlier_seed: int | None) -> None:
        if not self.config.book.seed:
            self.set("book", "seed", earlier_seed or new_seed(), _SEED_NOTE)

    def give_the_owner_a_password(self) -> None:
        if not self.config.web.owner_token:
            self.set("web", "owner_token", password(4), _OWNER_NOTE)

    def set(self, section: str, key: str, value: int | str, note: str = "") -> None:
        wanted = replace(self.config, **{section: replace(getattr(self.config, section), **{key: value})})
        if mistakes := list(wanted.mistakes()):
            raise BadInput(*mistakes, NOTHING_CHANGED)
        if wanted != self.config or not self._sets(section, key):
            self._changes.append(((section, key), value, note))
        self.config = wanted

    def save(self) -> None:
        """After `release.lend_packages`, since the system's Python has no tomlkit."""
        if not self._changes:
            write(self._system, self._data)
        elif self._system.dry_run:
            self._system.announce(f"write /{CONFIG}")
        else:
            from colocube_firmware.config.document import Document

            document = Document(self._toml)
            for change in self._changes:
                document.set(*change)
            write(self._system, encoded(document.text(), like=self._data))

    def _sets(self, section: str, key: str) -> bool:
        tables = [table for name, table in tomllib.loads(self._toml).items() if fold(name) == section]
        return any(fold(name) == key for table in tables for name in table)


def place(system: System) -> str:
    """An owner may keep the file elsewhere, behind a link.

    The service can write to the folder, so only root's own link may say what root reads and writes.
    """
    file = system.root / CONFIG
    if system.has(CONFIG):
        status = file.lstat()
        owners_link = stat.S_ISLNK(status.st_mode) and status.st_uid in (0, os.geteuid())
        if not (owners_link or stat.S_ISREG(status.st_mode)):
            raise BadInput(f"/{CONFIG} must be a plain file, or a link that root made.", NOTHING_CHANGED)
    return str(file.resolve().relative_to(system.root.resolve()))


def write(system: System, data: bytes) -> None:
    system.put(place(system), os.fsdecode(data), 0o600)


def _way_in(error: BadInput) -> Iterator[str]:
    if isinstance(error, BadConfig) and (owners := error.salvaged.web.owner_token):
        yield f"The owner's pages, at /owner, can put it right too. The owner's password is {owners}"


def _fresh(preset: str | None) -> str:
    text = release.shipped("config.toml.in").replace("@TOKEN@", password(4))
    text = text.replace('#id = "cube"', f'id = "cube-{password(1)}"')
    if preset:
        text = text.replace('#preset = "classic"', f'preset = "{preset}"')
    return text
