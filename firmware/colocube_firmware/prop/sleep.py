"""A prop that is dark until its room wakes it."""

from typing import TYPE_CHECKING

from colocube_engine import NotNow
from colocube_firmware.model import commands
from colocube_firmware.model.events import FellAsleep, Woke
from colocube_firmware.prop.activity import Activity, Scene
from colocube_firmware.prop.handlers import handles
from colocube_firmware.render.cues import Cue
from colocube_hardware.digits import BLANK
from colocube_hardware.layout import DARK

if TYPE_CHECKING:
    from colocube_firmware.prop.state import Prop


class Asleep(Activity):
    name = "asleep"

    def scene(self, now: float) -> Scene:
        return Scene(DARK, BLANK)


def is_asleep(prop: "Prop") -> bool:
    """A command overrides prop.sleeps until the next reset or run."""
    told = prop.recall("asleep")
    return prop.record is None and (told if isinstance(told, bool) else prop.config.prop.sleeps)


@handles(commands.Sleep)
def _sleep(prop: "Prop", command: commands.Sleep, now: float) -> None:
    if prop.record:
        raise NotNow("only an idle prop can sleep; reset it first")
    if not is_asleep(prop):
        prop.announce(FellAsleep())
    prop.remember("asleep", True)
    prop.presenter.silence()
    prop.put(None, now)
    prop.open(None, now)


@handles(commands.Wake)
def _wake(prop: "Prop", command: commands.Wake, now: float) -> None:
    if not is_asleep(prop):
        return
    if prop.config.prop.start_on_press:
        prop.announce(Woke())
        prop.remember("asleep", False)
        prop.put(None, now)
        prop.open(None, now)
    else:
        prop.do(commands.Start(), now)
    prop.play(Cue.WAKE, now)
