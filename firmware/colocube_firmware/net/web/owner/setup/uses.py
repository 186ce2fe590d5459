"""What the first visit changes in the settings for an escape room, and for a convention: the preset."""

from typing import Any

from colocube_firmware.config import Config, parse_config
from colocube_firmware.config.presets import PRESETS


def uses(config: Config) -> dict[str, dict[str, Any]]:
    """The body of a PATCH of the settings, for each."""
    return {use: {"preset": use, **_repeats_of_preset(config)} for use in ("escape-room", "convention")}


def _repeats_of_preset(config: Config) -> dict[str, dict[str, None]]:
    """Lines that only repeat the old preset would hold on to it, so they go. The owner's own values stay."""
    bare = parse_config(f'preset = "{config.preset}"')
    return {
        name: {
            key: None
            for key in keys
            if getattr(getattr(config, name), key) == getattr(getattr(bare, name), key)
        }
        for name, keys in PRESETS[config.preset].items()
    }
