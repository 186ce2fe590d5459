"""A copy of the last config that worked, in the state directory: the way in when the file is broken."""

from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.disk import write_atomically
from colocube_firmware.common.errors import BadInput, Mistake
from colocube_firmware.common.textfile import decoded
from colocube_firmware.common.words import Text
from colocube_firmware.config.file import read_bytes
from colocube_firmware.config.load import INSTALLED_CONFIG, BadConfig, load_config, parse_config
from colocube_firmware.config.settings import Config

FILE_NAME = "config-last-good.toml"
_SECTOR = 512
_EMPTY = Text("The file is empty.")
_CUT = Text(
    "The file is cut short, and has lost settings that it last had. If you took them out yourself, add a "
    "line at its end that begins with #."
)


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
    data = read_bytes(path)
    mistake = _EMPTY if path == INSTALLED_CONFIG and not decoded(data).strip() else cut_short(data, state_dir)
    if mistake:
        named = Mistake(mistake, source=str(path))
        raise BadConfig([named], last_good(state_dir) or config)
    return config


def whole_or_last_good(config_file: Path, state_dir: Path) -> Config | None:
    """The best that is known of a prop whose file may be broken."""
    try:
        return load_whole(config_file, state_dir)
    except BadInput as error:
        if good := last_good(state_dir):
            return good
        return error.salvaged if isinstance(error, BadConfig) and error.salvaged.web.token else None


def cut_short(data: bytes, state_dir: Path) -> Text | None:
    """The mistake, if this is what a cut has left of the last good file."""
    try:
        if data == (good_data := read_bytes(state_dir / FILE_NAME)):
            return None
        config = parse_config(decoded(data))
    except (OSError, BadInput):
        return None
    if (good := last_good(state_dir)) is None or good == config:
        return None
    if not decoded(data).strip():
        return _EMPTY
    return _CUT if _is_cut(data, config, good_data, good) else None


def _is_cut(data: bytes, config: Config, good_data: bytes, good: Config) -> bool:
    """People delete a file's last lines too, but seldom these settings, and they end on a whole line."""
    vital = [(c.web.token, c.web.owner_token, c.book.seed, c.lock.pin) for c in (good, config)]
    lost = any(was and not now for was, now in zip(*vital, strict=True))
    last_line = decoded(data).rpartition("\n")[2].strip()
    if good_data.startswith(data):
        return lost or config.lock != good.lock or bool(last_line) or len(data) % _SECTOR == 0
    return lost and bool(last_line) and not last_line.startswith("#")
