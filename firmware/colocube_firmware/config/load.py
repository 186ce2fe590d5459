"""From a file to a checked Config."""

import tomllib
from pathlib import Path
from typing import Any

from colocube_firmware.common import schema
from colocube_firmware.common.errors import BadInput, Mistake, renamed
from colocube_firmware.common.textfile import read_text, source_name
from colocube_firmware.config.mending import standard_toml
from colocube_firmware.config.presets import PRESETS
from colocube_firmware.config.settings import Config

INSTALLED_CONFIG = Path("/etc/colocube/config.toml")
MAX_CONFIG_BYTES = 64 * 1024


class BadConfig(BadInput):
    def __init__(self, mistakes: list[str], salvaged: Config) -> None:
        super().__init__(*mistakes)
        self.salvaged = salvaged
        """The keys that were fine, over the defaults: enough to show an error code on the prop."""


def load_config(path: Path | None) -> Config:
    """Read a config file; None gives the defaults."""
    if path is None:
        return Config()
    return parse_config(read_text(path, MAX_CONFIG_BYTES), source_name(path))


def installed_config() -> Path | None:
    """Where the installer keeps the config, if this machine has one."""
    return INSTALLED_CONFIG if INSTALLED_CONFIG.parent.is_dir() else None


def parse_config(text: str, name: str = "config") -> Config:
    broken_lines: list[str] = []
    raw = tomllib.loads(standard_toml(text, name, broken_lines))
    config, wrong_keys = read_config(raw)
    if broken_lines or wrong_keys:
        raise BadConfig(broken_lines + renamed(wrong_keys, name), config)
    return config


def read_config(raw: dict[str, Any]) -> tuple[Config, list[Mistake]]:
    """The keys that are fine over their preset, and the mistakes."""
    wrong_keys: list[Mistake] = []
    config = schema.read(Config, raw, wrong_keys, PRESETS[_preset(raw)], Config.mistakes)
    assert config  # no key is required
    return config, wrong_keys


def _preset(raw: dict[str, Any]) -> str:
    config = schema.read(Config, {k: v for k, v in raw.items() if schema.fold(k) == "preset"}, [])
    assert config
    return config.preset
