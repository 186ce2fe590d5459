"""Hands each frame to the drivers. A part that fails becomes a fault and is tried again later."""

from collections import deque
from collections.abc import Callable

from colocube_firmware.config.parts import rewired
from colocube_firmware.prop.snapshot import Frame
from colocube_hardware.board import Board
from colocube_hardware.buzzer import Buzzer
from colocube_hardware.cube import LedCube
from colocube_hardware.display import Display
from colocube_hardware.errors import HardwareError
from colocube_hardware.lock import Lock
from colocube_hardware.wiring import Wiring


class Outputs:
    def __init__(
        self,
        board: Board,
        wiring: Wiring,
        clock: Callable[[], float],
        report: Callable[[str, str | None], None],
    ) -> None:
        self._board, self._wiring, self._clock, self._report = board, wiring, clock, report
        self._display = Display(board, wiring.display)
        self._cube = LedCube(board, wiring.cube)
        # These two need gpiozero, whose import the first frame should not wait for.
        self._buzzer: Buzzer | None = None
        self._lock: Lock | None = None
        self._writers = self._QUICKEST_FIRST[2:] + self._QUICKEST_FIRST[:2]
        self._failed: set[str] = set()
        self._readings: deque[tuple[float, int | None]] = deque([(float("-inf"), None)], maxlen=64)

    def show(self, frame: Frame) -> None:
        for part, write in self._writers:
            if part not in self._failed:
                self._try(part, write, frame)
        self._writers = self._QUICKEST_FIRST

    def refresh(self, frame: Frame) -> None:
        """Relight a display or cube that lost its power, and give every failed part another chance."""
        for part, write in self._writers:
            if part in self._failed:
                self._try(part, write, frame)
            elif part == "display":
                self._try(part, lambda self, _: self._display.refresh(), frame)
            elif part == "cube":
                self._try(part, lambda self, _: self._cube.refresh(), frame)

    def rewire(self, wiring: Wiring) -> None:
        """Only the parts that have changed start afresh, so a lock that stays where it is never lets go."""
        old, self._wiring = self._wiring, wiring
        parts = {
            key.partition(".")[0] for key in rewired(old, wiring) if key not in ("lock.mode", "lock.pulse")
        }
        parts |= {"display"} if old.display != wiring.display else set()
        drivers: dict[str, Lock | Buzzer | Display | LedCube | None] = {
            "lock": self._lock,
            "buzzer": self._buzzer,
            "display": self._display,
            "cube": self._cube,
        }
        for part in parts & drivers.keys():
            if driver := drivers[part]:
                driver.close()
        self._board.rewire(wiring)
        self._lock = None if "lock" in parts else self._lock
        self._buzzer = None if "buzzer" in parts else self._buzzer
        self._display = Display(self._board, wiring.display) if "display" in parts else self._display
        self._cube = LedCube(self._board, wiring.cube) if "cube" in parts else self._cube

    def second_at(self, time: float) -> int | None:
        """The right-hand pair that was really on the display then, if it showed the countdown."""
        seconds = next((seconds for since, seconds in reversed(self._readings) if since <= time), None)
        return None if seconds is None else seconds % 60

    def close(self) -> None:
        for driver in (self._lock, self._buzzer, self._display, self._cube):
            if driver:
                driver.close()

    def _try(self, part: str, write: Callable[["Outputs", Frame], None], frame: Frame) -> None:
        try:
            write(self, frame)
        except HardwareError as error:
            if part == "display":
                self._note_reading(None)
            if part not in self._failed:
                self._failed.add(part)
                self._report(part, str(error))
        else:
            if part in self._failed:
                self._failed.remove(part)
                self._report(part, None)

    def _write_display(self, frame: Frame) -> None:
        self._display.show(frame.secret or frame.digits)
        self._note_reading(frame.seconds)

    def _write_cube(self, frame: Frame) -> None:
        self._cube.show(frame.picture, frame.brightness)

    def _write_buzzer(self, frame: Frame) -> None:
        self._buzzer = self._buzzer or Buzzer(self._board, self._wiring.buzzer)
        self._buzzer.sound(frame.tone)

    def _write_lock(self, frame: Frame) -> None:
        # Claimed only now that its level is known, so it never passes through the other one.
        self._lock = self._lock or Lock(self._board, self._wiring.lock, frame.released)
        self._lock.set(frame.released)

    def _note_reading(self, seconds: int | None) -> None:
        if self._readings[-1][1] != seconds:
            self._readings.append((self._clock(), seconds))

    # A pin takes microseconds, the display 2 ms and the LEDs 10 ms.
    _QUICKEST_FIRST: tuple[tuple[str, Callable[["Outputs", Frame], None]], ...] = (
        ("lock", _write_lock),
        ("buzzer", _write_buzzer),
        ("display", _write_display),
        ("cube", _write_cube),
    )
