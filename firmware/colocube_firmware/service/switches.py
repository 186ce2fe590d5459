"""Opens the buttons and the room's contacts. One that fails becomes a fault and is tried again later."""

from collections.abc import Callable
from functools import partial

from colocube_engine.message import HALVES
from colocube_firmware.common.words import Text
from colocube_hardware.board import Board
from colocube_hardware.buttons import Buttons, Switch, kind_of
from colocube_hardware.debounce import ButtonFault, Edge, SwitchName
from colocube_hardware.errors import HardwareError
from colocube_hardware.wiring import INPUTS, Wiring

_PROBLEMS = {
    "stuck": Text("The {switch} is stuck down, and is ignored until it is free. Check it and its wires."),
    "chattering": Text(
        "The {switch} chatters, and is ignored until it is quiet. Check its wires and its filter."
    ),
    "restless": Text(
        "The {switch} keeps closing several times a second. It still counts. If nobody is touching "
        "it, check it and its wires."
    ),
    "noisy": Text("The {switch}'s wire picks up noise. It still works. Check its pull-up and its filter."),
}
_NAMES = {
    "front": Text("front button"),
    "back": Text("back button"),
    "wake": Text("wake input"),
    "reset": Text("reset input"),
}


class Switches:
    def __init__(
        self,
        board: Board,
        wiring: Wiring,
        on_edge: Callable[[Edge], None],
        report: Callable[[str, str | None], None],
    ) -> None:
        self._report = report
        self._unopened: dict[tuple[SwitchName, ...], Callable[[], Buttons | Switch]] = {
            ("front", "back"): partial(Buttons, board, wiring.buttons, on_edge)
        }
        for name, pin in wiring.inputs.pins.items():
            self._unopened[name,] = partial(Switch, board, name, pin, on_edge)
        self._opened: list[Buttons | Switch] = []

    def open(self) -> None:
        for names, open_them in list(self._unopened.items()):
            problem = None
            try:
                self._opened.append(open_them())
                del self._unopened[names]
            except HardwareError as error:
                problem = str(error)
            for name in names:
                self._report(_part(name), problem)

    def report(self, fault: ButtonFault) -> None:
        name, problem = fault.button, fault.problem
        self._report(_part(name), problem and _PROBLEMS[problem].given(switch=_NAMES[name]))

    def clear_faults(self) -> None:
        for name in (*HALVES, *INPUTS):
            self._report(_part(name), None)

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()


def _part(name: SwitchName) -> str:
    return f"{name}_{kind_of(name)}"
