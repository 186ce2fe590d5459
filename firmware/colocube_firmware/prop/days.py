"""The scoreboard's days. A Pi has no clock battery, so they are counted, not read off a calendar.

A day ends when nobody has played for six hours, or when the operator says so. While the prop stays on,
that is measured on the monotonic clock. Across a restart only the wall clock can tell, and it is
believed only if it is plausible and has gone forward.
"""

from typing import Any

from colocube_firmware.model.run_record import EARLIEST_PLAUSIBLE

NIGHT = 6 * 3600


class Days:
    def __init__(self, saved: Any, now: float, wall: float) -> None:
        self._day, self._used, self._latest_wall = 1, False, 0.0
        match saved:
            case {"day": int(day), "used": bool(used), "latest_wall": float(latest) | int(latest)}:
                self._day, self._used, self._latest_wall = day, used, latest
        self._played_at = now
        if self._latest_wall >= EARLIEST_PLAUSIBLE and wall - self._latest_wall >= NIGHT:
            self.turn()

    def today(self, now: float) -> int:
        if now - self._played_at >= NIGHT:
            self.turn()
        return self._day

    def note_run(self, now: float, wall: float) -> int:
        day = self.today(now)
        self._used, self._played_at, self._latest_wall = True, now, max(self._latest_wall, wall)
        return day

    def turn(self) -> None:
        """A day on which nobody played is not skipped."""
        self._day += self._used
        self._used, self._latest_wall = False, 0.0

    def saved(self) -> dict[str, Any]:
        return {"day": self._day, "used": self._used, "latest_wall": self._latest_wall}
