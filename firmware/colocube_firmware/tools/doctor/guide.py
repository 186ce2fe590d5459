"""The self-test at a terminal: runs the activity, and says what to look for."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import Config
from colocube_firmware.model import commands
from colocube_firmware.model.events import Entry, FaultChanged
from colocube_firmware.prop.handlers import HANDLERS
from colocube_firmware.prop.requests import Request
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.prop.state import Prop
from colocube_firmware.service.games import activity_named
from colocube_firmware.service.inbox import Item, Stop
from colocube_firmware.service.loop import Loop
from colocube_firmware.service.startup import STOP_SIGNALS
from colocube_firmware.store.claim import AlreadyRunning, claim
from colocube_firmware.store.keeper import Keeper
from colocube_firmware.tools.doctor.machine import Machine
from colocube_hardware.board import Board
from colocube_hardware.probe import ROOT


class Guide:
    def __init__(self, say: Callable[[str], None], finished: Callable[[], None]) -> None:
        self._say, self._finished = say, finished
        self._number = 0
        self._faults: list[str] = []
        self._problems: list[str] = []
        self._done = False

    def listen(self, snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        for event in (entry.event for entry in news):
            if isinstance(event, FaultChanged) and event.message and event.message not in self._faults:
                self._faults.append(event.message)
                self._say(f"FAULT: {event.message}")
        view = snapshot.view
        if snapshot.activity != commands.SelfTest.name or view is None:
            self._finished()
        elif view["number"] != self._number:
            self._number, self._problems, self._done = view["number"], view["problems"], view["done"]
            self._say(f"\n[{view['number']}/{view['of']}] {view['step'].capitalize()}: {view['expect']}")
            if view["fix"]:
                self._say(f"    If not: {view['fix']}")

    def conclude(self) -> None:
        """Raises Failure, with all that went wrong."""
        problems = list(dict.fromkeys([*self._faults, *self._problems]))
        if not self._done:
            problems.append("The self-test was stopped before its end.")
        if problems:
            raise Failure("\n".join(f"- {problem}" for problem in problems))
        self._say("Only you can judge the pictures, digits and tones. The lock was left alone.")


def for_testing(config: Config) -> Config:
    """Without a lock pin, nothing can open the lock."""
    return replace(config, lock=replace(config.lock, pin=None), prop=replace(config.prop, menu=False))


@contextmanager
def prop_to_ourselves(state_dir: Path, root: Path = ROOT) -> Iterator[None]:
    refusal = Failure(
        'The service holds the prop. Stop it first with "sudo systemctl stop colocube", or start the '
        "self-test from the console."
    )
    if Machine(root).service_running():
        raise refusal
    if not os.access(state_dir, os.R_OK):
        yield
        return
    try:
        release = claim(state_dir)  # which a `colocube run` started by hand holds
    except AlreadyRunning:
        raise refusal from None
    try:
        yield
    finally:
        release()


def run_selftest(config: Config, board: Board, say: Callable[[str], None]) -> None:
    clock, keeper = time.monotonic, Keeper()
    inbox: SimpleQueue[Item] = SimpleQueue()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: inbox.put(Stop()))
    guide = Guide(say, lambda: inbox.put(Stop()))
    prop = Prop(for_testing(config), keeper, clock(), time.time, activity_named, HANDLERS)
    say("Stand at the front. The front button skips ahead, the back one goes back, and Ctrl-C stops.")
    with closing(Loop(prop, keeper, board, clock, time.time, inbox)) as loop:
        loop.listeners.append(guide.listen)
        inbox.put(Request(commands.SelfTest(), clock(), lambda _: None))
        loop.run()
    guide.conclude()
