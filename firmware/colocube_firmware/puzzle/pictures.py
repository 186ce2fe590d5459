"""What the cube shows of a run in a module's place: waits, the modules that are left, the two results."""

from math import ceil

from colocube_engine import Color
from colocube_firmware.render.canvas import (
    AMBER,
    OFF,
    PALETTE,
    WHITE,
    Look,
    assemble,
    box,
    dim,
    ink,
    on_every_face,
    stencil,
)
from colocube_firmware.render.glyphs import FROWN, SMALL
from colocube_firmware.render.signs import fill_picture, sign_picture
from colocube_hardware.layout import SIZE, offset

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


def letters_of(module: str) -> str:
    return module[:2].upper()


def next_module_picture(module: str, look: Look) -> bytes:
    return sign_picture(letters_of(module), Color.CYAN, look)


def with_modules_left(picture: bytes, left: int) -> bytes:
    """A white light for each, the one in play included, in the front's bottom row, which both bodies have."""
    row = assemble(ink(stencil(("#." if left <= SIZE // 2 else "#") * left), WHITE))[: 3 * SIZE]
    pixels, at = bytearray(picture), offset("front", SIZE - 1, 0)
    pixels[at : at + len(row)] = row
    # A strip runs on round the corners, where its next lights must not be counted.
    for at in (offset("left", SIZE - 1, SIZE - 1), offset("right", SIZE - 1, 0)):
        pixels[at : at + 3] = OFF
    return bytes(pixels)
