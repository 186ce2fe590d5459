"""Sound and light, as the operator has set them."""

from typing import Any, NamedTuple

from colocube_firmware.config import Config


class Controls(NamedTuple):
    muted: bool
    ticks: bool
    brightness: int

    @classmethod
    def restored(cls, config: Config, saved: Any) -> "Controls":
        """What the operator set outlasts a restart, but not a change to that key in the config."""
        controls = configured = _configured(config)
        match saved:
            case {"configured": dict(before), "set": dict(chosen)}:
                for name, value in configured._asdict().items():
                    if before.get(name) == value and type(chosen.get(name)) is type(value):
                        controls = controls._replace(**{name: chosen[name]})
        return controls

    def saved(self, config: Config) -> dict[str, Any]:
        return {"configured": _configured(config)._asdict(), "set": self._asdict()}


def _configured(config: Config) -> Controls:
    return Controls(config.buzzer.muted, config.buzzer.ticks, config.cube.brightness)
