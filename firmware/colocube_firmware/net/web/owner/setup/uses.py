"""What the first visit changes in the settings for an escape room, and for a convention."""

from typing import Any

from colocube_firmware.config import Config
from colocube_firmware.config.presets import PRESETS

_OFFER = ["lookup", "signal", "full"]
# These are not in the presets, as a preset's meaning must not change under a prop that has it.
_USES: dict[str, dict[str, Any]] = {
    "escape-room": {"offer": _OFFER, "sleeps": True, "keeps_result": True},
    "convention": {"offer": _OFFER, "sleeps": None, "keeps_result": None},
}


def uses(config: Config) -> dict[str, dict[str, Any]]:
    """The body of a PATCH of the settings, for each."""
    return {preset: _changes(config, preset) for preset in _USES}


def _changes(config: Config, preset: str) -> dict[str, Any]:
    """Any key overrides its preset, so a new preset takes out of the file all that presets decide."""
    changes: dict[str, Any] = {"prop": {}}
    if preset != config.preset:
        for sections in PRESETS.values():
            for name, keys in sections.items():
                changes.setdefault(name, {}).update(dict.fromkeys(keys))
    changes["prop"] |= _USES[preset]
    return {"preset": preset, **changes}
