"""Taking up a restored backup while the prop runs: a restart would let a maglock go."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from colocube_engine import NotNow
from colocube_firmware.config import Config
from colocube_firmware.model import commands
from colocube_firmware.prop.controls import Controls
from colocube_firmware.prop.days import Days
from colocube_firmware.prop.handlers import handles
from colocube_firmware.prop.next_run import NextRun
from colocube_firmware.prop.settings import Reconfigure

if TYPE_CHECKING:
    from colocube_firmware.prop.state import Prop

DURING_A_RUN = "a run is under way; restore when it has ended"


@dataclass(frozen=True)
class Restore(commands.Command):
    """It has no name, so no transport can send it. The files are committed, and wait for the store."""

    config: Config
    memory: dict[str, Any]


@handles(Restore)
def _restore(prop: "Prop", command: Restore, now: float) -> None:
    if prop.playing:
        raise NotNow(DURING_A_RUN)
    prop.do(commands.Reset(), now)
    prop.save(now)
    prop.keeper.take_restored(command.memory)
    prop.do(Reconfigure(command.config), now)
    prop.controls = Controls.restored(command.config, command.memory.get("controls"))
    prop.remember("controls", prop.controls.saved(command.config))
    prop.days = Days(prop.recall("days"), now, prop.wall())
    prop.next_run = NextRun()
