"""The operator's sound, light and lock, which work in any state."""

from typing import Any

from colocube_engine import NotNow
from colocube_firmware.model import commands
from colocube_firmware.model.events import ControlsChanged
from colocube_firmware.prop.handlers.table import Table
from colocube_firmware.prop.message import Message
from colocube_firmware.prop.state import Prop

TABLE = Table()


@TABLE.handles(commands.Unlock)
def _unlock(prop: Prop, command: commands.Unlock, now: float) -> None:
    if prop.config.lock.pin is None:
        raise NotNow("this prop has no lock: set lock.pin in the config")
    if not prop.latch.released:
        prop.latch.release(now)
        if prop.record and prop.record.entries[-1].type != "unlocked":  # once, however often it is repeated
            prop.act(command, now)
    prop.report("saved_lock", None, now)


@TABLE.handles(commands.Mute, commands.Unmute)
def _mute(prop: Prop, command: commands.Command, now: float) -> None:
    _change(prop, muted=isinstance(command, commands.Mute))


@TABLE.handles(commands.SetTicks)
def _set_ticks(prop: Prop, command: commands.SetTicks, now: float) -> None:
    _change(prop, ticks=command.on)


@TABLE.handles(commands.SetBrightness)
def _set_brightness(prop: Prop, command: commands.SetBrightness, now: float) -> None:
    _change(prop, brightness=command.percent)


def _change(prop: Prop, **change: Any) -> None:
    prop.controls = prop.controls._replace(**change)
    prop.remember("controls", prop.controls.saved(prop.config))
    prop.announce(ControlsChanged(*prop.controls))


@TABLE.handles(commands.Say)
def _say(prop: Prop, command: commands.Say, now: float) -> None:
    prop.say(Message(command.text, command.secret, float(now), command.hint) if command.text else None)
