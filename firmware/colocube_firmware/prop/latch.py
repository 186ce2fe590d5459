"""When the box lock is released."""

from typing import TYPE_CHECKING

from colocube_engine import NotNow
from colocube_firmware.config.parts import LockSection
from colocube_firmware.model import commands
from colocube_firmware.prop.activity import due
from colocube_firmware.prop.handlers import handles

if TYPE_CHECKING:
    from colocube_firmware.prop.state import Prop


class Latch:
    def __init__(self, settings: LockSection, held_open: bool) -> None:
        self._pulse = settings.pulse if settings.mode == "pulse" else None
        self.released = held_open and self._pulse is None
        self._pulse_ends = float("-inf")

    @property
    def held_open(self) -> bool:
        """What a restart must bring back. A pulse is never repeated."""
        return self.released and self._pulse is None

    @property
    def closes_at(self) -> float | None:
        return self._pulse_ends if self.released and self._pulse is not None else None

    def release(self, now: float) -> None:
        # Its cap protects the coil, so neither asking again nor a reset in between stretches a pulse.
        if self._pulse is not None and not self.released and due(now, self._pulse_ends):
            self._pulse_ends = now + self._pulse
        self.released = True

    def close(self) -> None:
        self.released = False

    def tick(self, now: float) -> None:
        if self.closes_at is not None and due(now, self.closes_at):
            self.close()


@handles(commands.Unlock)
def _unlock(prop: "Prop", command: commands.Unlock, now: float) -> None:
    if prop.config.lock.pin is None:
        raise NotNow("this prop has no lock: set lock.pin in the config")
    prop.latch.release(now)
