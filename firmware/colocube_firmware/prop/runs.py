"""Beginning, adjusting and ending the run on the prop."""

import os
from typing import TYPE_CHECKING

from colocube_engine import NotNow, Run, actions
from colocube_firmware.model import commands
from colocube_firmware.model.events import FellAsleep, WasReset, Woke
from colocube_firmware.model.run_record import Opening, RunRecord
from colocube_firmware.prop import days, latch, next_run
from colocube_firmware.prop.handlers import handles
from colocube_firmware.prop.next_run import NextRun
from colocube_firmware.prop.sleep import is_asleep

if TYPE_CHECKING:
    from colocube_firmware.prop.state import Prop

# A restart plays them all again, so room software that repeats itself must not pile them up for ever.
MOST_MOVES = 5000


def settle(prop: "Prop", now: float) -> None:
    """End a run whose time is up, and hold the clock while players can't see it."""
    if not prop.playing:
        return
    if _run(prop).countdown.shown(now) == 0:
        prop.act(actions.Wait(), now)
    hidden = "display" in prop.faults or prop.guest is not None
    if hidden and _run(prop).status == "running":
        prop.act(actions.Pause("menu" if prop.guest else "display"), now)
    elif not hidden and _run(prop).paused_by in ("display", "menu"):
        prop.act(actions.Resume(), now)


def pick_up(prop: "Prop", now: float) -> None:
    """Go on from where the last process stopped."""
    if left := prop.keeper.unfinished():
        record, elapsed = left
        prop.put(record, now)
        if prop.playing and record.run.paused_by not in ("power", "operator"):
            prop.act(actions.Pause("power"), elapsed)


@handles(commands.Start)
def _start(prop: "Prop", command: commands.Start, now: float) -> None:
    _refuse_during_a_run(prop)
    if prop.record and prop.config.prop.keeps_result:
        raise NotNow("the last run's result stays until a reset")
    if is_asleep(prop):
        prop.announce(Woke())
    room_time = None if command.seconds or command.rules else next_run.room_time(prop, now)
    _clear(prop, now)
    planned = prop.next_run
    run = NextRun(
        command.level or planned.level, command.seconds or room_time or planned.seconds, planned.team
    )
    seed = next((s for s in (command.seed, prop.config.game.seed) if s is not None), None)
    opening = Opening(
        os.urandom(8).hex(),
        prop.wall(),
        days.note_run(prop, now),
        run.level_in(prop.config),
        command.rules or run.rules(prop.config),
        prop.seeds() if seed is None else seed,
        command.deal,
        run.team,
    )
    next_run.plan(prop, NextRun())
    prop.put(record := RunRecord.begin(opening, now), now)
    prop.tell(record.entries, now)
    if room_time:
        prop.act(actions.FollowClock(room_time), now)


@handles(commands.Open)
def _open(prop: "Prop", command: commands.Open, now: float) -> None:
    _refuse_during_a_run(prop)
    prop.open(prop.activity_named(command.name)(prop, now), now)


@handles(commands.Reset)
def _reset(prop: "Prop", command: commands.Reset, now: float) -> None:
    was_asleep = is_asleep(prop)
    _clear(prop, now)
    prop.announce(WasReset())
    if is_asleep(prop) != was_asleep:
        prop.announce(Woke() if was_asleep else FellAsleep())


@handles(commands.Solve)
def _solve(prop: "Prop", command: commands.Solve, now: float) -> None:
    if prop.record is None:
        _start(prop, commands.Start(), now)
    prop.act(actions.Solve(), now)
    prop.put(prop.record, now)  # afresh, so that a failure turned into a solve gets its full time on show
    prop.open(None, now)


@handles(commands.Pause)
def _pause(prop: "Prop", command: commands.Pause, now: float) -> None:
    _adjust(prop, actions.Pause(), now)


@handles(commands.Resume)
def _resume(prop: "Prop", command: commands.Resume, now: float) -> None:
    if prop.playing and "display" in prop.faults:
        raise NotNow("the display is out, so the clock stays paused until it is back")
    prop.act(actions.Resume(), now)
    prop.open(None, now)


@handles(commands.Fail)
def _fail(prop: "Prop", command: commands.Fail, now: float) -> None:
    prop.act(actions.Fail(), now)


@handles(commands.AddTime)
def _add_time(prop: "Prop", command: commands.AddTime, now: float) -> None:
    _adjust(prop, actions.AddTime(command.seconds), now)


@handles(commands.SetTime)
def _set_time(prop: "Prop", command: commands.SetTime, now: float) -> None:
    # A master clock repeats itself, and must not jog the second that players are waiting for.
    difference = command.seconds - _run(prop).countdown.remaining(now)
    if abs(difference) >= 1 or command.seconds == 0 or not prop.playing:
        _adjust(prop, actions.AddTime(difference), now)


@handles(commands.FollowClock)
def _follow_clock(prop: "Prop", command: commands.FollowClock, now: float) -> None:
    if prop.playing:
        _adjust(prop, actions.FollowClock(command.seconds), now)
    prop.room_ends_at = now + command.seconds


@handles(commands.Revive)
def _revive(prop: "Prop", command: commands.Revive, now: float) -> None:
    _adjust(prop, actions.Revive(command.seconds), now)
    prop.put(prop.record, now)
    prop.presenter.silence()
    prop.open(None, now)


@handles(commands.SetStrikes)
def _set_strikes(prop: "Prop", command: commands.SetStrikes, now: float) -> None:
    _adjust(prop, actions.SetStrikes(command.count), now)


@handles(commands.Forgive)
def _forgive(prop: "Prop", command: commands.Forgive, now: float) -> None:
    if not (strikes := _run(prop).strikes):
        raise NotNow("there is no strike to forgive")
    prop.act(actions.SetStrikes(strikes - 1), now)


@handles(commands.TakeBack)
def _take_back(prop: "Prop", command: commands.TakeBack, now: float) -> None:
    prop.act(actions.TakeBack(), now)


@handles(commands.Hint)
def _hint(prop: "Prop", command: commands.Hint, now: float) -> None:
    prop.act(command, now)


def _adjust(prop: "Prop", action: actions.Action, now: float) -> None:
    # Presses don't count: a team that hammers for an hour must not shut the game master out.
    if prop.record and sum(not isinstance(m.action, actions.Press) for m in prop.record.moves) >= MOST_MOVES:
        raise NotNow(f"after {MOST_MOVES} commands a run takes no more adjusting")
    prop.act(action, now)


def _run(prop: "Prop") -> Run:
    if prop.record is None:
        raise NotNow("no run has started")
    return prop.record.run


def _refuse_during_a_run(prop: "Prop") -> None:
    if prop.playing:
        raise NotNow("a run is under way; reset it first")


def _clear(prop: "Prop", now: float) -> None:
    if prop.record:
        prop.keeper.keep(prop.record, now, closed=True)
    prop.remember("asleep", None)
    prop.room_ends_at = None
    prop.put(None, now)
    latch.close(prop, now)
    prop.presenter.silence()
    prop.open(None, now)
