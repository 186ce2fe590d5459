"""A copy of the last config that worked, in the state directory: the way in when the file is broken."""

from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.errors import BadInput
from colocube_firmware.config.file import read_bytes, write_atomically
from colocube_firmware.config.load import BadConfig, load_config
from colocube_firmware.config.settings import Config

FILE_NAME = "config-last-good.toml"


def keep(state_dir: Path, data: bytes) -> None:
    """Raises OSError. An SD card is spared a write at every start."""
    if read_bytes(state_dir / FILE_NAME) != data:
        write_atomically(state_dir / FILE_NAME, data)


def keep_if_good(state_dir: Path, config_file: Path) -> None:
    """Raises OSError."""
    data = read_bytes(config_file)
    with suppress(BadInput):
        load_config(config_file)
        if read_bytes(config_file) == data:
            keep(state_dir, data)


def last_good(state_dir: Path) -> Config | None:
    """After an upgrade or a rollback the copy may have mistakes too, and its [web] still serves."""
    try:
        return load_config(state_dir / FILE_NAME)
    except BadConfig as bad:
        return bad.salvaged
    except BadInput:
        return None
