"""Beginning, adjusting and ending the run on the prop."""

import os

from colocube_engine import NotNow, Run, actions
from colocube_firmware.model import commands
from colocube_firmware.model.events import FellAsleep, WasReset, Woke
from colocube_firmware.model.run_record import Opening, RunRecord
from colocube_firmware.prop.handlers.table import Table
from colocube_firmware.prop.next_run import NextRun
from colocube_firmware.prop.state import Prop

# A restart plays them all again, so room software that repeats itself must not pile them up for ever.
MOST_MOVES = 5000

TABLE = Table()


@TABLE.handles(commands.Start)
def _start(prop: Prop, command: commands.Start, now: float) -> None:
    _begin(prop, command, prop.next_run, now)
    prop.plan(NextRun())


def _begin(prop: Prop, command: commands.Start, planned: NextRun, now: float) -> None:
    _refuse_during_a_run(prop)
    _refuse_while_serviced(prop)
    if prop.record and prop.config.prop.keeps_result:
        raise NotNow("the last run's result stays until a reset")
    if prop.asleep:
        prop.announce(Woke())
    room = prop.room_clock
    room_time = None if command.seconds or command.rules else room.time_left(now)
    _clear(prop, now)
    run = NextRun(
        command.level or planned.level, command.seconds or room_time or planned.seconds, planned.team
    )
    seed = next((s for s in (command.seed, prop.config.game.seed) if s is not None), None)
    opening = Opening(
        os.urandom(8).hex(),
        prop.wall(),
        prop.note_run(now),
        run.level_in(prop.config),
        command.rules or run.rules(prop.config),
        prop.seeds() if seed is None else seed,
        command.deal,
        run.team,
        command.given,
        command.language or planned.language,
    )
    prop.put(record := RunRecord.begin(opening, now), now)
    prop.tell(record.entries, now)
    if room_time:
        prop.act(actions.FollowClock(room_time), now)
    if room.paused:
        prop.act(actions.Pause(), now)


@TABLE.handles(commands.Open)
def _open(prop: Prop, command: commands.Open, now: float) -> None:
    _refuse_during_a_run(prop)
    prop.open(prop.activity_named(command.name)(prop, now), now)


@TABLE.handles(commands.Reset)
def _reset(prop: Prop, command: commands.Reset, now: float) -> None:
    was_asleep = prop.asleep
    _clear(prop, now)
    prop.say(None)
    prop.announce(WasReset())
    if prop.asleep != was_asleep:
        prop.announce(Woke() if was_asleep else FellAsleep())


@TABLE.handles(commands.Solve)
def _solve(prop: Prop, command: commands.Solve, now: float) -> None:
    if prop.record is None:  # nobody has played, so the plan still waits for its team
        _begin(prop, commands.Start(), NextRun(), now)
    prop.act(actions.Solve(), now)
    prop.put(prop.record, now)  # afresh, so that a failure turned into a solve gets its full time on show
    prop.open(None, now)


@TABLE.handles(commands.SolveModule)
def _solve_module(prop: Prop, command: commands.SolveModule, now: float) -> None:
    if prop.playing and command.number not in (None, _run(prop).place + 1):
        raise NotNow("another module is in play")
    prop.act(actions.SolveModule(), now)


@TABLE.handles(commands.Pause)
def _pause(prop: Prop, command: commands.Pause, now: float) -> None:
    if _waits_for_the_room(prop):
        prop.note_room_clock(prop.room_clock.with_pause(True, now), now)
    else:
        _adjust(prop, actions.Pause(), now)


@TABLE.handles(commands.Resume)
def _resume(prop: Prop, command: commands.Resume, now: float) -> None:
    if _waits_for_the_room(prop):
        prop.note_room_clock(prop.room_clock.with_pause(False, now), now)
        return
    if prop.playing and "display" in prop.faults:
        raise NotNow("the display is out, so the clock stays paused until it is back")
    prop.act(actions.Resume(), now)
    prop.open(None, now)


@TABLE.handles(commands.Fail)
def _fail(prop: Prop, command: commands.Fail, now: float) -> None:
    prop.act(actions.Fail(), now)


@TABLE.handles(commands.AddTime)
def _add_time(prop: Prop, command: commands.AddTime, now: float) -> None:
    _adjust(prop, actions.AddTime(command.seconds), now)


@TABLE.handles(commands.SetTime)
def _set_time(prop: Prop, command: commands.SetTime, now: float) -> None:
    # A master clock repeats itself, and must not jog the second that players are waiting for.
    difference = command.seconds - _run(prop).countdown.remaining(now)
    if abs(difference) >= 1 or command.seconds == 0 or not prop.playing:
        _adjust(prop, actions.AddTime(difference), now)


@TABLE.handles(commands.FollowClock)
def _follow_clock(prop: Prop, command: commands.FollowClock, now: float) -> None:
    clock = prop.room_clock.heard(command.seconds, now)
    if prop.playing and (_run(prop).follows or clock.time_left(now)):
        _adjust(prop, actions.FollowClock(command.seconds), now)
    prop.note_room_clock(clock, now)


@TABLE.handles(commands.Revive)
def _revive(prop: Prop, command: commands.Revive, now: float) -> None:
    _refuse_while_serviced(prop)
    _adjust(prop, actions.Revive(command.seconds), now)
    prop.put(prop.record, now)
    prop.presenter.silence()
    prop.open(None, now)


@TABLE.handles(commands.SetStrikes)
def _set_strikes(prop: Prop, command: commands.SetStrikes, now: float) -> None:
    _adjust(prop, actions.SetStrikes(command.count), now)


@TABLE.handles(commands.Forgive)
def _forgive(prop: Prop, command: commands.Forgive, now: float) -> None:
    prop.act(actions.Forgive(), now)


@TABLE.handles(commands.TakeBack)
def _take_back(prop: Prop, command: commands.TakeBack, now: float) -> None:
    prop.act(actions.TakeBack(), now)


@TABLE.handles(commands.Hint)
def _hint(prop: Prop, command: commands.Hint, now: float) -> None:
    prop.act(command, now)


def _waits_for_the_room(prop: Prop) -> bool:
    """Then a pause is the room's, and holds the run that is to come."""
    clock = prop.room_clock
    return prop.record is None and (prop.asleep or clock.paused or clock.reading is not None)


def _adjust(prop: Prop, action: actions.Action, now: float) -> None:
    # Presses don't count: a team that hammers for an hour must not shut the game master out.
    if prop.record and sum(not isinstance(m.action, actions.Press) for m in prop.record.moves) >= MOST_MOVES:
        raise NotNow("after {most} commands a run takes no more adjusting", most=MOST_MOVES)
    prop.act(action, now)


def _run(prop: Prop) -> Run:
    if prop.record is None:
        raise NotNow("no run has started")
    return prop.record.run


def _refuse_during_a_run(prop: Prop) -> None:
    if prop.playing:
        raise NotNow("a run is under way; reset it first")


def _refuse_while_serviced(prop: Prop) -> None:
    if prop.servicing and prop.servicing.bars_runs:
        raise NotNow("the prop is being updated or restarted")


def _clear(prop: Prop, now: float) -> None:
    if prop.record:
        prop.keeper.keep(prop.record, now, closed=True)
        prop.say(None)
    prop.remember("asleep", None)
    prop.put(None, now)
    prop.note_room_clock(prop.room_clock.for_next_team(), now)
    prop.close_lock(now)
    prop.presenter.silence()
    prop.open(None, now)
