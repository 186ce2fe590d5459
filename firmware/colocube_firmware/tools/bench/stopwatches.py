"""Stopwatches inside the service, for `colocube bench`.

Lines on standard input ("front 1", "front 0") close and open the buttons.
"""

import os
import threading
from queue import SimpleQueue
from time import monotonic
from typing import Any

from colocube_firmware.prop.state import Prop
from colocube_firmware.service.inbox import Item
from colocube_firmware.service.loop import Loop
from colocube_firmware.service.outputs import Outputs
from colocube_hardware import cube, strips
from colocube_hardware.debounce import Edge
from colocube_hardware.digits import Digits
from colocube_hardware.display import Display


class Stopwatches:
    def __init__(self) -> None:
        self.readings: dict[str, list[float]] = {"first_frame": [], "accepted": [], "contact": [], "late": []}
        self._pressed: tuple[float, float] | None = None
        self._shown: Digits | None = None
        self._prop: Prop | None = None

    def attach(self) -> None:
        _watch(Loop, "__init__", after=self._loop_made)
        _watch(Display, "show", after=self._digits_written)
        _watch(Prop, "press", lambda prop, half, second, at: setattr(self, "_pressed", (monotonic(), at)))
        # A strike during the last one's cross needs no write, and must not be timed to some later one.
        _watch(Outputs, "show", after=lambda *_: setattr(self, "_pressed", None))
        cube.open_strip = self._open_strip  # type: ignore[attr-defined]

    def _open_strip(self, board: Any, spec: Any) -> Any:
        strip = strips.open_strip(board, spec)
        _watch(strip, "_transmit", self._pixels_handed_over)  # the library's last step before the board
        return strip

    def _pixels_handed_over(self, buffer: bytes) -> None:
        now = monotonic()
        if not self.readings["first_frame"]:
            self.readings["first_frame"].append(now)
        if self._pressed:
            self.readings["accepted"].append(now - self._pressed[0])
            self.readings["contact"].append(now - self._pressed[1])
            self._pressed = None

    def _digits_written(self, display: Display, digits: Digits) -> None:
        now, record = monotonic(), self._prop and self._prop.record
        if record and digits.colon and digits != self._shown:  # not the blank at shut-down
            countdown = record.run.countdown
            due = countdown.time_at(countdown.shown(now))
            if due is not None and countdown.since is not None and due > countdown.since:
                self.readings["late"].append(now - due)
        self._shown = digits

    def _loop_made(self, loop: Loop, prop: Prop, keeper: Any, board: Any, *rest: Any) -> None:
        self._prop = prop
        threading.Thread(target=_press_buttons, args=(board, rest[-1]), daemon=True).start()


def _press_buttons(board: Any, inbox: SimpleQueue[Item]) -> None:
    """A thread of its own, as lgpio's callbacks have. On a Pi no finger is there, so edges skip the pin."""
    while line := os.read(0, 4096):
        for name, level in zip(*[iter(line.decode().split())] * 2, strict=True):
            if hasattr(board, "set_button"):
                board.set_button(name, level == "1")
            else:
                inbox.put(Edge("front" if name == "front" else "back", level == "1", monotonic()))


def _watch(owner: Any, name: str, before: Any = lambda *_: None, after: Any = lambda *_: None) -> None:
    original = getattr(owner, name)

    def timed(*arguments: Any) -> None:
        before(*arguments)
        original(*arguments)
        after(*arguments)

    setattr(owner, name, timed)
