"""A copy of the last config that worked, in the state directory: the way in when the file is broken."""

from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.disk import write_atomically
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.textfile import decoded
from colocube_firmware.common.words import Text
from colocube_firmware.config.file import read_bytes
from colocube_firmware.config.load import INSTALLED_CONFIG, BadConfig, load_config
from colocube_firmware.config.settings import Config

FILE_NAME = "config-last-good.toml"
_SECTOR = 512


def keep(state_dir: Path, data: bytes) -> None:
    """Raises OSError. An SD card is spared a write at every start."""
    if read_bytes(state_dir / FILE_NAME) != data:
        write_atomically(state_dir / FILE_NAME, data)


def keep_if_good(state_dir: Path, config_file: Path) -> None:
    """Raises OSError."""
    data = read_bytes(config_file)
    with suppress(BadInput):
        load_whole(config_file, state_dir)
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


def load_whole(path: Path | None, state_dir: Path | None) -> Config:
    """As `load_config`. But what a power cut leaves of a file may still be TOML, and is a mistake too."""
    config = load_config(path)
    if path is None or state_dir is None or not path.is_file():
        return config
    data, good = read_bytes(path), last_good(state_dir)
    if not decoded(data).strip():
        if path == INSTALLED_CONFIG or good not in (None, config):
            raise BadConfig([Text("{name}: the file is empty.", name=str(path))], good or config)
    elif good and good != config and _is_cut(data, config, read_bytes(state_dir / FILE_NAME), good):
        mistake = Text(
            "{name}: the file is cut short, and has lost settings that it last had. If you took them out "
            "yourself, add a line at its end that begins with #.",
            name=str(path),
        )
        raise BadConfig([mistake], good)
    return config


def _is_cut(data: bytes, config: Config, good_data: bytes, good: Config) -> bool:
    """People delete a file's last lines too, but seldom these settings, and they end on a whole line."""
    vital = [(c.web.token, c.web.owner_token, c.book.seed, c.lock.pin) for c in (good, config)]
    lost = any(was and not now for was, now in zip(*vital, strict=True))
    last_line = decoded(data).rpartition("\n")[2].strip()
    if good_data.startswith(data):
        return lost or config.lock != good.lock or bool(last_line) or len(data) % _SECTOR == 0
    return lost and bool(last_line) and not last_line.startswith("#")
