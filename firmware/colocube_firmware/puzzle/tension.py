"""The last minute and the last ten seconds. They take only the sides' bottom row."""

from math import ceil

from colocube_engine import Color
from colocube_firmware.render.canvas import AMBER, OFF, PALETTE, Look
from colocube_firmware.render.cues import Cue
from colocube_hardware.layout import SIDES, SIZE, offset

LAST_MINUTE, LAST_TEN = 60, 10

_RING = [offset(side, SIZE - 1, col) for side in SIDES for col in range(SIZE)]


def cue_at(shown: int, ticks: bool) -> Cue | None:
    """What is heard as the display turns to this."""
    if shown <= LAST_TEN:
        return Cue.LAST_TEN
    if shown == LAST_MINUTE:
        return Cue.LAST_MINUTE
    return None if not ticks else Cue.TOCK if shown < LAST_MINUTE else Cue.TICK


def tense(picture: bytes, shown: int, look: Look) -> bytes:
    """A ring round the base runs down, amber and then red. A strip keeps its colour, and gaps circle it."""
    if shown > LAST_MINUTE:
        return picture
    pixels, last_ten = bytearray(picture), shown <= LAST_TEN
    lit = ceil(len(_RING) * shown / (LAST_TEN if last_ten else LAST_MINUTE))
    for place, at in enumerate(_RING):
        if look.sides:
            pixels[at : at + 3] = OFF if place >= lit else PALETTE[Color.RED] if last_ten else AMBER
        elif (place + shown) % (SIZE // 2 if last_ten else SIZE) == 0:
            pixels[at : at + 3] = OFF
    return bytes(pixels)
