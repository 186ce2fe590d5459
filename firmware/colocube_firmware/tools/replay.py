"""Plays instructions through the virtual board, and reads each press's result back from its bytes."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from colocube_engine import NotNow, Run
from colocube_firmware.common.errors import BadInput
from colocube_firmware.model.commands import Command, Pause, Reset, Resume, Start
from colocube_firmware.model.events import plain
from colocube_firmware.prop.room_clock import RoomClock
from colocube_firmware.puzzle.scripts.reading import Instruction, Tap
from colocube_firmware.render.reading import read_cue
from colocube_firmware.service.inbox import RecordedPress
from colocube_firmware.tools.rig import TAP_SECONDS, Rig

_MOVES_KEPT = 20


def play(instructions: list[Instruction], name: str, rig: Rig | None = None) -> Iterator[dict[str, Any]]:
    """One result for each press."""
    with closing(rig or Rig()) as rig:
        for line, what, at in instructions:
            # A prop stops taking pauses after so many moves, since it must store them. A replay stores
            # nothing, and pauses for every press.
            if (record := rig.prop.record) and len(record.moves) > _MOVES_KEPT:
                rig.prop.record = replace(record, moves=())
            if at is not None:
                _run_clock_to(rig, at)
            if isinstance(what, Tap):
                yield _press(rig, what, recorded=at is not None)
            elif isinstance(what, Command):
                try:
                    _command(rig, what)
                except NotNow as refusal:
                    raise BadInput(f"{name}:{line}: {what.name} is not possible here: {refusal}.") from None
            else:
                _wait(rig, what)


def _command(rig: Rig, command: Command) -> None:
    if isinstance(command, Start):
        rig.command(Reset())
        rig.prop.room_clock = RoomClock()  # each run of a script has a room to itself
    rig.command(command)


def _run_clock_to(rig: Rig, elapsed: float) -> None:
    if rig.snapshot.status == "running":
        _wait(rig, max(0.0, elapsed - _run(rig).countdown.elapsed(rig.now)))


def _wait(rig: Rig, seconds: float) -> None:
    """Skips the part of the wait in which nothing can happen, once the last cue has died away."""
    run = rig.snapshot.run
    busy = run.countdown.remaining(rig.now) / run.countdown.speed if run and run.status == "running" else 0
    rig.advance(min(seconds, busy + 2))


def _press(rig: Rig, tap: Tap, recorded: bool) -> dict[str, Any]:
    if tap.second is not None and not recorded:
        rig.wait_for(tap.second)
    rig.advance(0)
    began, t = rig.now, int(rig.display()[-2:])
    if tap.second is not None and recorded:
        t = tap.second
        rig.post(RecordedPress(tap.half, t, began))
        _look_with_the_clock_held(rig)
    else:
        rig.press(tap.half)
        rig.advance(1 - TAP_SECONDS)
    run = _run(rig)
    return {
        "half": tap.half,
        "t": t,
        "cube": plain(rig.cube()),
        "phase": run.phase,
        "strikes": run.strikes,
        "player_wins": rig.snapshot.score["player_wins"],
        "opponent_wins": rig.snapshot.score["opponent_wins"],
        "sound": plain(read_cue([tone for tone in rig.board.tones if tone[0] >= began])),
    }


def _look_with_the_clock_held(rig: Rig) -> None:
    """A stored run's next press may have come less than a second later."""
    if _run(rig).game.patience and not _run(rig).over:
        return  # a pause would begin its showing again, and it has no cube to read
    running = rig.snapshot.status == "running"
    if running:
        rig.command(Pause())
    rig.advance(1)
    if running:
        rig.command(Resume())


def _run(rig: Rig) -> Run:
    assert rig.snapshot.run  # the script was checked for a start
    return rig.snapshot.run
