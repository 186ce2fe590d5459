"""Pictures as they come back from the LED wire."""

from colocube_firmware.render.canvas import Look
from colocube_hardware.cube import LedCube
from colocube_hardware.virtual import VirtualBoard
from colocube_hardware.wiring import CubeSpec, Wiring

LOOKS = [Look(sides, letters) for sides in (True, False) for letters in (True, False)]
BODIES = [Look(sides=True), Look(sides=False)]
# Enough for every LED at full white, so the limiter never softens anything.
AMPLE_AMPS = 20.0


class Leds:
    def __init__(self, look, **spec):
        self.spec = CubeSpec(body="panels" if look.sides else "budget", **spec)
        self.board = VirtualBoard(Wiring(cube=self.spec), lambda: 0.0)
        self._cube = LedCube(self.board, self.spec)

    def show(self, picture, brightness=1.0):
        self._cube.show(picture, brightness)
        return self.board.picture()
