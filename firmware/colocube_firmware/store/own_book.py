"""A real prop never plays the sample code book, which anyone can print."""

import os
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from colocube_firmware.common.disk import write_atomically
from colocube_firmware.common.errors import Failure
from colocube_firmware.common.textfile import decoded, encoded
from colocube_firmware.config import Config
from colocube_firmware.config.file import read_bytes
from colocube_firmware.config.last_good import last_good
from colocube_firmware.store import swap
from colocube_firmware.store.book_marks import spells_nothing

SEED_FILE, UNPRINTED = "book-seed", "book-unprinted"
NOTICE = (
    "The prop had the sample code book, which anyone can look up, and now has one of its own. Pages printed "
    "from the sample no longer fit Lookup and Signal. Print them again."
)


def new_seed() -> int:
    while not spells_nothing(seed := secrets.choice(range(1, 10**9))):
        pass
    return seed


def with_own_book(config: Config, config_file: Path | None, state_dir: Path) -> tuple[Config, bool]:
    """Also says whether the owner has yet to print it. A new seed goes in the file too."""
    if config.book.seed:
        return config, os.path.exists(state_dir / UNPRINTED)
    earlier = earlier_seed(state_dir)
    seed = earlier or new_seed()
    with suppress(OSError, Failure):  # the prop plays on a disk that takes no writing
        if not earlier:
            mark_unprinted(state_dir)  # first, so that no power cut makes the change a silent one
            write_atomically(state_dir / SEED_FILE, str(seed).encode())
        if config_file and not swap.is_due(state_dir):  # a restore knows its config by the bytes
            _write_seed(config_file, seed)
    unprinted = not earlier or os.path.exists(state_dir / UNPRINTED)
    return replace(config, book=replace(config.book, seed=seed)), unprinted


def mark_unprinted(state_dir: Path) -> None:
    state_dir.mkdir(parents=True, exist_ok=True)
    write_atomically(state_dir / UNPRINTED, b"")


def earlier_seed(state_dir: Path) -> int:
    """That of the pages which this prop has printed."""
    if (good := last_good(state_dir)) and good.book.seed:
        return good.book.seed
    with suppress(OSError, ValueError):
        return int((state_dir / SEED_FILE).read_bytes())
    return 0


def _write_seed(config_file: Path, seed: int) -> None:
    from colocube_firmware.config.editing import edited  # slow to import, and seldom needed

    old = read_bytes(config_file)
    write_atomically(config_file, encoded(edited(decoded(old), {"book": {"seed": seed}}), like=old))
