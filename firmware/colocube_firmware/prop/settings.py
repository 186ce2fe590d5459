"""New settings, taken while the prop runs: a restart would let a maglock go."""

from typing import TYPE_CHECKING

from colocube_engine import NotNow
from colocube_engine.frozen import frozen
from colocube_firmware.config import Config
from colocube_firmware.config.parts import rewired
from colocube_firmware.model.commands import Command
from colocube_firmware.prop.controls import Controls
from colocube_firmware.prop.handlers import handles
from colocube_firmware.render.canvas import Look

if TYPE_CHECKING:
    from colocube_firmware.prop.state import Prop


@frozen
class Reconfigure(Command):
    """It has no name, so no transport can send it. A run keeps the rules that it began with."""

    config: Config


def look_of(config: Config) -> Look:
    return Look(sides=config.cube.body == "panels", letters=config.cube.letters)


@handles(Reconfigure)
def _reconfigure(prop: "Prop", command: Reconfigure, now: float) -> None:
    old, new = prop.config, command.config
    if prop.playing and (keys := rewired(old.wiring, new.wiring)):
        raise NotNow(f"{', '.join(keys)} can't change during a run")
    prop.config, prop.look = new, look_of(new)
    prop.presenter.look = prop.look
    prop.controls = Controls.restored(new, prop.controls.saved(old))
    prop.remember("controls", prop.controls.saved(new))
    prop.keeper.keep_at_most(new.prop.history)
    if new.lock != old.lock:
        prop.latch = prop.latch.changed(new.lock, now)
    if prop.record is None and new.prop.sleeps != old.prop.sleeps:
        prop.remember("asleep", None)
        prop.put(None, now)
