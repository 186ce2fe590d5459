"""The faults that no driver raises: undervoltage, and a wall clock that jumps."""

from collections.abc import Callable, Iterator

from colocube_firmware.common.words import Text
from colocube_hardware.board import Board

_SMALLEST_STEP = 5.0
_SHOWN_FOR = 60.0  # both faults can be over in an instant, and someone should get to see them


class Vitals:
    def __init__(self, board: Board, clock: Callable[[], float], wall: Callable[[], float]) -> None:
        self._board, self._clock, self._wall = board, clock, wall
        self._offset = wall() - clock()
        self._was_set = False
        self._clears_at: dict[str, float] = {}

    def check(self) -> Iterator[tuple[str, str | None]]:
        now = self._clock()
        offset = self._wall() - now
        step, self._offset = offset - self._offset, offset
        if abs(step) >= _SMALLEST_STEP and not self._was_set:
            self._was_set = True  # a Pi has no clock battery, so NTP steps it once after each boot
        elif abs(step) >= _SMALLEST_STEP:
            self._clears_at["clock"] = now + _SHOWN_FOR
            yield (
                "clock",
                Text(
                    "The system clock jumped by {step:+.0f} s. The game keeps its own time and goes on.",
                    step=step,
                ),
            )
        if self._board.undervoltage():
            self._clears_at["power"] = now + _SHOWN_FOR
            yield (
                "power",
                Text("The Pi's supply is too low. Use a stronger one, or a shorter and thicker cable."),
            )
        for part in [part for part, at in self._clears_at.items() if now >= at]:
            del self._clears_at[part]
            yield part, None
