"""What the cube shows of a run in a module's place: the wait after a strike, and the two results."""

from math import ceil

from colocube_engine import Color
from colocube_firmware.render.canvas import AMBER, PALETTE, WHITE, Look, box, dim, ink, on_every_face, stencil
from colocube_firmware.render.glyphs import FROWN, SMALL
from colocube_firmware.render.signs import fill_picture
from colocube_hardware.layout import SIZE

_RED = PALETTE[Color.RED]
_PADLOCK = "..##.. .#..#. .#..#. ###### ##..## ######"


def lockout_picture(left: int, whole: int, look: Look) -> bytes:
    """A padlock and the seconds that are left, by turns, over a bar that runs down."""
    text = f"{left:02}" if left < 100 else f"{ceil(left / 60)}M"
    if left % 4 in (0, 3) or len(text) > 2:
        shape = stencil(_PADLOCK, 0, 1)
    else:
        shape = stencil(SMALL[text[0]], 1, 0) | stencil(SMALL[text[1]], 1, 4)
    bar = box(SIZE - 1, 0, 1, ceil(SIZE * left / max(whole, left)))
    return on_every_face(ink(shape, AMBER) | ink(bar, dim(WHITE, 0.6)), dim(AMBER, 0.5), look)


def solved_picture(look: Look) -> bytes:
    """The same on both bodies."""
    return fill_picture(PALETTE[Color.GREEN])


def failed_picture(look: Look) -> bytes:
    return on_every_face(ink(stencil(FROWN), _RED), dim(_RED, 0.4), look)
