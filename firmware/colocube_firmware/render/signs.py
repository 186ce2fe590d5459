"""What is shown in a cube's place: the idle ring, a letter or two, and the self-test's pictures."""

from colocube_engine import Color
from colocube_firmware.render.canvas import (
    AMBER,
    FAULT,
    PALETTE,
    WHITE,
    WHOLE,
    Look,
    Rgb,
    all_round,
    assemble,
    box,
    dim,
    ink,
    on_every_face,
    paint,
    stencil,
)
from colocube_firmware.render.cubes import letter_ink
from colocube_firmware.render.glyphs import LARGE, SMALL
from colocube_hardware.layout import FACES, Face


def idle_picture(look: Look, fault: bool = False) -> bytes:
    glow = dim(AMBER, 0.6)
    ring = ink(stencil(".##. #..# #..# .##.", 2, 2), glow)
    return on_every_face(paint(ring, box(5, 7), FAULT) if fault else ring, dim(glow, 0.7), look)


def sign_picture(text: str, color: Color, look: Look) -> bytes:
    """One or two characters on a dark ground, clear of the corner where a cube has its number."""
    characters = text.upper()
    if len(characters) not in (1, 2) or not set(characters) <= SMALL.keys():
        raise ValueError(f"a sign is one or two of A-Z, 0-9, space and ?!+-, not {text!r}")
    if len(characters) == 1:
        shape = stencil(LARGE[characters], 1, 2)
    else:
        shape = stencil(SMALL[characters[0]], 2, 0) | stencil(SMALL[characters[1]], 2, 4)
    return on_every_face(ink(shape, letter_ink(color)), dim(letter_ink(color), 0.5), look)


def orientation_picture(face: Face) -> bytes:
    """Red is the first pixel and green the next, so a wrong pixel order shows too."""
    drawing = (
        ink(box(0, 0), PALETTE[Color.RED])
        | ink(box(0, 1), PALETTE[Color.GREEN])
        | ink(stencil(SMALL[face[0].upper()], 3, 0), WHITE)
        | ink(stencil("..#.. .###. #.#.# ..#.. ..#.. ..#.. ..#.. ..#..", 0, 3), PALETTE[Color.BLUE])
    )
    return assemble(*(drawing if each == face else 0 for each in FACES))


def fill_picture(rgb: Rgb) -> bytes:
    layer = ink(WHOLE, rgb)
    return all_round(layer, layer)
