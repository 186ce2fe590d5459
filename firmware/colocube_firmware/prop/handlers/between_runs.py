"""Sleeping, waking, and getting ready for the next team or day."""

from colocube_engine import NotNow
from colocube_firmware.model import commands
from colocube_firmware.model.events import FellAsleep, NextSet, Woke
from colocube_firmware.prop.handlers.table import Table
from colocube_firmware.prop.next_run import NextRun
from colocube_firmware.prop.state import Prop
from colocube_firmware.render.cues import Cue

TABLE = Table()


@TABLE.handles(commands.Sleep)
def _sleep(prop: Prop, command: commands.Sleep, now: float) -> None:
    if prop.record:
        raise NotNow("only an idle prop can sleep; reset it first")
    if not prop.asleep:
        prop.announce(FellAsleep())
    prop.remember("asleep", True)
    prop.close_lock(now)
    prop.presenter.silence()
    prop.put(None, now)
    prop.open(None, now)


@TABLE.handles(commands.Wake)
def _wake(prop: Prop, command: commands.Wake, now: float) -> None:
    if not prop.asleep:
        return
    if prop.config.prop.start_on_press:
        prop.announce(Woke())
        prop.remember("asleep", False)
        prop.close_lock(now)
        prop.put(None, now)
        prop.open(None, now)
    else:
        prop.do(commands.Start(), now)
    prop.play(Cue.WAKE, now)


@TABLE.handles(commands.SetNext)
def _set_next(prop: Prop, command: commands.SetNext, now: float) -> None:
    given = {name: value or None for name, value in vars(command).items() if value is not None}
    next_run = prop.next_run._replace(**given) if given else NextRun()
    if next_run != prop.next_run:
        prop.plan(next_run)
        prop.announce(NextSet(*next_run))


@TABLE.handles(commands.NewDay)
def _new_day(prop: Prop, command: commands.NewDay, now: float) -> None:
    prop.days.turn()
    prop.remember("days", prop.days.saved())
