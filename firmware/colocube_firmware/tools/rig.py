"""The whole prop on the virtual board, on a clock that jumps. Replay and the tests drive it."""

import random
import threading
from pathlib import Path
from queue import SimpleQueue

from colocube_engine import Cube, Half, NotNow
from colocube_firmware.config import Config
from colocube_firmware.model.commands import Command
from colocube_firmware.prop.handlers import HANDLERS
from colocube_firmware.prop.requests import Report, Request
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.prop.state import Prop
from colocube_firmware.render.reading import read_cube
from colocube_firmware.service.games import activity_named
from colocube_firmware.service.inbox import Item
from colocube_firmware.service.loop import Loop
from colocube_firmware.store.keeper import Keeper
from colocube_firmware.store.writer import Writer
from colocube_hardware import digits
from colocube_hardware.virtual import VirtualBoard
from colocube_hardware.wiring import InputName

TAP_SECONDS = 0.1


class Rig:
    def __init__(
        self, config: Config | None = None, state_dir: Path | None = None, wall: float = 1.8e9, seed: int = 0
    ) -> None:
        """`wall` is the wall clock at the start; `seed` decides the seeds of runs that name none."""
        config = config or Config()
        self.now = 0.0
        self.wall_offset = wall
        self._inbox: SimpleQueue[Item] = SimpleQueue()
        self._turning = threading.RLock()  # a test's server posts from a thread of its own
        self.board = VirtualBoard(config.wiring, self._clock)
        self.writer = None if state_dir is None else Writer(state_dir, config.prop.history, self._store_fault)
        keeper, seeds = Keeper(self.writer), random.Random(seed)
        self.prop = Prop(
            config, keeper, self.now, self._wall, activity_named, HANDLERS, lambda: seeds.getrandbits(32)
        )
        self.loop = Loop(self.prop, keeper, self.board, self._clock, self._wall, self._inbox)
        self._deadline = self.now

    @property
    def snapshot(self) -> Snapshot:
        return self.loop.snapshot

    def advance(self, seconds: float) -> None:
        with self._turning:
            end = self.now + seconds
            while self._inbox.qsize() or self._deadline <= end:
                if not self._inbox.qsize():
                    self.now = max(self.now, self._deadline)
                self._deadline = self.loop.turn()
            self.now = max(self.now, end)

    def post(self, item: Item) -> None:
        self._inbox.put(item)
        self.advance(0)

    def command(self, command: Command) -> None:
        """Raises NotNow."""
        answers: list[Snapshot | NotNow] = []
        self.post(Request(command, self.now, answers.append))
        if isinstance(answers[0], NotNow):
            raise answers[0]

    def press(self, half: Half, seconds: float = TAP_SECONDS) -> None:
        """Hold a mock pin down, and let it go."""
        self.advance(0)
        self.board.set_button(half, True)
        self.advance(seconds)
        self.board.set_button(half, False)
        self.advance(0)

    def close_input(self, name: InputName, seconds: float = TAP_SECONDS) -> None:
        """Close one of the room's contacts, and open it again."""
        self.advance(0)
        self.board.set_input(name, True)
        self.advance(seconds)
        self.board.set_input(name, False)
        self.advance(0)

    def wait_for(self, second: int) -> None:
        """Go to half-way through the next time that the display turns to this second, or to the run's end."""
        self.advance(0)
        if (run := self.snapshot.run) is None:
            return
        shown = run.countdown.shown(self.now) - 1
        then = run.countdown.time_at(max(0.0, shown - (shown - second) % 60 - 0.5))
        if then is not None:
            self.advance(then - self.now)

    def display(self) -> str:
        """Read from the display's bytes, such as "14:20"."""
        return digits.read(self.board.digits())

    def cube(self) -> Cube | None:
        """Read from the LEDs' bytes."""
        return read_cube(self.board.picture())

    def close(self) -> None:
        self.loop.close()
        self.board.close()
        if self.writer:
            self.writer.close()

    def _clock(self) -> float:
        return self.now

    def _wall(self) -> float:
        return self.wall_offset + self.now

    def _store_fault(self, part: str, message: str | None) -> None:
        self._inbox.put(Report(part, message, self.now))
