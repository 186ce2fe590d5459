"""The two arcade buttons and the room's contacts, each between its pin and ground.

Raw edges only: debounce.py makes presses.
"""

from collections.abc import Callable
from contextlib import suppress
from threading import RLock
from typing import Any

from .board import Board
from .debounce import ButtonName, Edge, SwitchName
from .errors import PIN_FIX, HardwareError, explain
from .wiring import INPUTS, ButtonsSpec

# An edge stamped further back than this, or in the future, was stamped by some other clock.
_OLDEST_EDGE = 60.0


class Buttons:
    """`on_edge` runs on gpiozero's thread, so it should only put the edge in a queue."""

    def __init__(self, board: Board, spec: ButtonsSpec, on_edge: Callable[[Edge], None]) -> None:
        self._buttons: list[Switch] = []
        pins: dict[ButtonName, int] = {"front": spec.front, "back": spec.back}
        for name, pin in pins.items():
            try:
                self._buttons.append(Switch(board, name, pin, on_edge))
            except HardwareError:
                self.close()
                raise

    def close(self) -> None:
        while self._buttons:
            self._buttons.pop().close()


def kind_of(name: SwitchName) -> str:
    return "input" if name in INPUTS else "button"


class Switch:
    def __init__(self, board: Board, name: SwitchName, pin: int, on_edge: Callable[[Edge], None]) -> None:
        self._name = name
        self._on_edge = on_edge
        self._in_order = RLock()
        self._device: Any = None
        try:
            self._listen(board.pin_factory(), pin)
        except Exception as error:
            self.close()
            what = f"The {name} {kind_of(name)} on GPIO{pin} cannot be read"
            raise explain(error, what, PIN_FIX) from error

    def close(self) -> None:
        with suppress(Exception):
            self._device.pin.when_changed = None
        with suppress(Exception):
            self._device.close()

    def _listen(self, factory: Any, pin: int) -> None:
        from gpiozero import InputDevice

        self._now = factory.ticks
        # gpiozero's Button hides the kernel's timestamp, and its bounce_time loses short taps.
        self._device = InputDevice(pin, pull_up=True, pin_factory=factory)
        with self._in_order:
            self._device.pin.when_changed = self._changed
            if self._device.is_active:
                self._hand_over(Edge(self._name, True, self._now(), at_start=True))

    def _changed(self, ticks: float, level: int) -> None:
        now = self._now()
        self._hand_over(Edge(self._name, not level, ticks if 0 <= now - ticks < _OLDEST_EDGE else now))

    def _hand_over(self, edge: Edge) -> None:
        try:
            with self._in_order:
                self._on_edge(edge)
        except Exception:
            # An exception would end lgpio's one callback thread, and with it every switch.
            import logging

            logging.getLogger(__name__).exception(
                "An edge of the %s %s was lost", self._name, kind_of(self._name)
            )
