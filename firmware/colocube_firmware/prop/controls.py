"""Sound and light, as the operator has set them."""

from typing import TYPE_CHECKING, Any, NamedTuple

from colocube_firmware.config import Config
from colocube_firmware.model import commands
from colocube_firmware.model.events import ControlsChanged
from colocube_firmware.prop.handlers import handles

if TYPE_CHECKING:
    from colocube_firmware.prop.state import Prop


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


@handles(commands.Mute, commands.Unmute)
def _mute(prop: "Prop", command: commands.Command, now: float) -> None:
    _change(prop, muted=isinstance(command, commands.Mute))


@handles(commands.SetTicks)
def _set_ticks(prop: "Prop", command: commands.SetTicks, now: float) -> None:
    _change(prop, ticks=command.on)


@handles(commands.SetBrightness)
def _set_brightness(prop: "Prop", command: commands.SetBrightness, now: float) -> None:
    _change(prop, brightness=command.percent)


def _change(prop: "Prop", **change: Any) -> None:
    prop.controls = prop.controls._replace(**change)
    prop.remember("controls", prop.controls.saved(prop.config))
    prop.announce(ControlsChanged(*prop.controls))
