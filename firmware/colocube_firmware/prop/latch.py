"""When the box lock is released."""

from colocube_firmware.config.parts import LockSection
from colocube_firmware.prop.activity import due

UNTRUSTED = (
    "The box was open when the prop last saved, but saving has failed since, so a reset "
    "may have been lost. The lock stays closed. "
    "Open the lock from the console if the team has solved it, or reset if not."
)
UNTRUSTED_SOLVE = (
    "The puzzle was solved when the prop last saved, but saving has failed since, so a reset may have been "
    "lost. The lock stays closed, and the room is not told. Force a solve if it was earned, or reset."
)


class Latch:
    """A pulse is capped, and followed by a rest as long, since a solenoid's coil burns if it stays on."""

    def __init__(self, settings: LockSection) -> None:
        self._pulse = settings.pulse if settings.mode == "pulse" else None
        self.released = False
        self._pulse_began = float("-inf")
        self._owed = False

    @property
    def held_open(self) -> bool:
        """What a restart must bring back. A pulse is never repeated."""
        return self.released and self._pulse is None

    @property
    def changes_at(self) -> float | None:
        if self._pulse is None or not (self.released or self._owed):
            return None
        return self._pulse_began + self._pulse * (1 if self.released else 2)

    def changed(self, settings: LockSection, now: float) -> "Latch":
        """Under new settings. A box that is held open stays so, and a coil still gets its rest."""
        latch = Latch(settings)
        latch.released = self.held_open and settings.mode == "hold"
        if self.released and self._pulse is not None:
            latch._pulse_began = now
        return latch

    def release(self, now: float) -> None:
        """With a pulse under way or the coil at rest, one whole pulse follows."""
        self._owed = True
        self.tick(now)

    def close(self) -> None:
        self.released = self._owed = False

    def tick(self, now: float) -> None:
        if self._pulse is None:
            self.released, self._owed = self.released or self._owed, False
        elif (changes_at := self.changes_at) is not None and due(now, changes_at):
            if self.released:
                self.released, self._pulse_began = False, now - self._pulse  # a late end still gets its rest
            else:
                self.released, self._owed, self._pulse_began = True, False, now
