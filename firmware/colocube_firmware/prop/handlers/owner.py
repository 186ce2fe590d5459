"""The commands that only the owner's pages send."""

from colocube_engine import NotNow
from colocube_firmware.model import commands
from colocube_firmware.prop.controls import Controls
from colocube_firmware.prop.days import Days
from colocube_firmware.prop.handlers.table import Table
from colocube_firmware.prop.next_run import NextRun
from colocube_firmware.prop.pattern import EndChecks, Pattern, ShowPattern, TryLock
from colocube_firmware.prop.restore import DURING_A_RUN, Restore
from colocube_firmware.prop.selftest import SelfTest
from colocube_firmware.prop.settings import Reconfigure, look_of, not_during_a_run
from colocube_firmware.prop.soundtrack import TrySound
from colocube_firmware.prop.state import Prop

TABLE = Table()


@TABLE.handles(Reconfigure)
def _reconfigure(prop: Prop, command: Reconfigure, now: float) -> None:
    old, new = prop.config, command.config
    if prop.playing and (keys := not_during_a_run(old, new)):
        raise NotNow("{keys} can't change during a run", keys=", ".join(keys))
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


@TABLE.handles(Restore)
def _restore(prop: Prop, command: Restore, now: float) -> None:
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
    prop.note_room_clock(prop.room_clock, now)  # not the backup's


@TABLE.handles(ShowPattern)
def _show(prop: Prop, command: ShowPattern, now: float) -> None:
    if prop.playing:
        raise NotNow("a run is under way; reset it first")
    prop.open(Pattern(prop, now, command.question), now)


@TABLE.handles(EndChecks)
def _end(prop: Prop, command: EndChecks, now: float) -> None:
    if isinstance(prop.guest, Pattern | SelfTest):
        prop.open(None, now)


@TABLE.handles(TryLock)
def _try_lock(prop: Prop, command: TryLock, now: float) -> None:
    if prop.playing:
        raise NotNow("a run is under way; reset it first")
    if command.released:
        prop.do(commands.Unlock(), now)
    else:
        prop.close_lock(now)


@TABLE.handles(TrySound)
def _try_sound(prop: Prop, command: TrySound, now: float) -> None:
    if prop.playing:
        raise NotNow("a team is playing, and would take the sound for part of its game")
    prop.presenter.play_on_speaker(None)
    if command.sound:
        prop.presenter.play_on_speaker(command.sound)
