"""The config: a fresh one, and the few keys that the installer sets in an owner's own."""

import json
import os
import re
import secrets
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.schema import fold
from colocube_firmware.config import BadConfig, Config, load_config, parse_config
from colocube_firmware.config.lenient_toml import parse_toml

from . import release
from .system import System

CONFIG = "etc/colocube/config.toml"
NOTHING_CHANGED = "Nothing has changed. Put that right, and run the installer again."

# Easy to type on a phone: no capitals and no look-alikes. Four of them make nearly 20 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SEEDS = range(1, 10**9)
_SEED_NOTE = "Decides this prop's code book. After a change, every printed book is wrong."
_OWNER_NOTE = "The owner's password, for the pages at /owner. Keep it from staff and room software."


def password(groups: int) -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(groups))


class Draft:
    """The config as it will be. Its text keeps the owner's comments, typing, line ends and encoding."""

    def __init__(self, system: System, preset: str | None, text: str | None = None) -> None:
        """`text` takes the place of the file's."""
        self._system, self._encoding = system, "utf-8"
        self.fresh = not system.has(CONFIG)
        file = system.root / place(system)
        if self.fresh or text is not None:
            self._text = _fresh(preset) if text is None else text
            return
        try:
            present = load_config(file).preset
        except BadInput as error:
            raise BadInput(*error.mistakes, NOTHING_CHANGED, *_way_in(error)) from None
        if preset not in (None, present):
            raise BadInput(f'--preset is for a first install. Set preset = "{preset}" in /{CONFIG} instead.')
        data = file.read_bytes()
        self._encoding = json.detect_encoding(data)
        self._text = data.decode(self._encoding, "surrogateescape")

    @property
    def config(self) -> Config:
        return parse_config(_plain(self._text))

    def seed_the_book(self, earlier_seed: int | None) -> None:
        if not _sets(_plain(self._text), "book", "seed"):
            self.set(
                "book", "seed", secrets.choice(_SEEDS) if earlier_seed is None else earlier_seed, _SEED_NOTE
            )

    def give_the_owner_a_password(self) -> None:
        if not self.config.web.owner_token:
            self.set("web", "owner_token", password(4), _OWNER_NOTE)

    def set(self, section: str, key: str, value: int | str, note: str = "") -> None:
        """Takes the first edit that the config's own reader sees as this change, and no other."""
        before = self.config
        wanted = replace(before, **{section: replace(getattr(before, section), **{key: value})})
        if wanted == before and _sets(_plain(self._text), section, key):
            return
        if mistakes := list(wanted.mistakes()):
            raise BadInput(*mistakes, NOTHING_CHANGED)
        for text in _edits(self._text, section, key, json.dumps(value), note):
            with suppress(BadInput):
                if parse_config(_plain(text)) == wanted and _sets(_plain(text), section, key):
                    self._text = text
                    return
        raise BadInput(f"Set {section}.{key} = {json.dumps(value)} in /{CONFIG} by hand.", NOTHING_CHANGED)

    def save(self) -> None:
        write(self._system, self._text.encode(self._encoding, "surrogateescape"))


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
    if preset:
        text = text.replace('#preset = "classic"', f'preset = "{preset}"')
    if preset == "escape-room":
        text = re.sub(r"(?m)^#(sleeps|keeps_result) = false$", r"\1 = true", text)
    return text


def _plain(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def _sets(text: str, section: str, key: str) -> bool:
    tables = [table for name, table in parse_toml(text, CONFIG, []).items() if fold(name) == section]
    return any(fold(name) == key for table in tables for name in table)


def _edits(text: str, section: str, key: str, value: str, note: str) -> Iterator[str]:
    end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    line = f"{f'# {note}{end}' if note else ''}{key} = {value}"
    start = r"(?i)(?:^|(?<=[\r\n\ufeff]))[^\S\r\n]*"
    for old in re.finditer(rf"{start}(?:{section}\.)?{key}\s*[=＝][^\S\r\n]*([^\s#]+)", text):
        yield text[: old.start(1)] + value + text[old.end(1) :]
    for old in re.finditer(rf"{start}#{key} = [^\r\n]*", text):
        yield text[: old.start()] + line + text[old.end() :]
    for header in re.finditer(rf"""{start}\[[\s"']*{section}[\s"']*\][^\r\n]*""", text):
        yield text[: header.end()] + end + line + text[header.end() :]
    for table in re.finditer(rf"{start}{section}\s*=\s*\{{", text):
        for comma in (",", ""):
            yield f"{text[: table.end()]} {key} = {value}{comma}{text[table.end() :]}"
    for dotted in re.finditer(rf"{start}({section})\.", text):
        yield f"{text[: dotted.start()]}{dotted[1]}.{key} = {value}{end}{text[dotted.start() :]}"
    yield text.rstrip("\x1a") + f"{end}[{section}]{end}{line}{end}"
