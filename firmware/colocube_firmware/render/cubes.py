"""One of the eighty cubes on the LEDs: its colour, its letter and its number."""

from collections.abc import Callable
from functools import cache

from colocube_engine import Color, Cube
from colocube_firmware.render.canvas import (
    AMBER,
    EDGES,
    OFF,
    PALETTE,
    WHITE,
    WHOLE,
    Layer,
    Look,
    Rgb,
    Stencil,
    all_round,
    box,
    dim,
    ink,
    paint,
    stencil,
)
from colocube_firmware.render.glyphs import CORNER_LETTERS, NUMERALS, SIDE_LETTERS, extent
from colocube_hardware.layout import SIZE

# A pixel of the top face that no mark covers, unless the letter is there instead.
SWATCH = (7, 4)
WASH = 0.25
_GREY = dim(WHITE, 0.7)


def plain_cube(cube: Cube, look: Look) -> bytes:
    return all_round(top_face(cube, look), side_face(cube.color, look.letters))


def top_face(
    cube: Cube, look: Look, marked: Callable[[Layer], Layer] = lambda top: top, underline: bool = True
) -> Layer:
    """`marked` draws on the body, below the letter and the number. A line tells a 6 from a 9."""
    color = cube.color
    top = marked(_lettered_top(color) if look.crowded else paint(_body(color), _plate(cube.number), OFF))
    if look.crowded:
        # A full white W would run into the number.
        top = paint(top, corner_letter(color), _GREY if color is Color.WHITE else letter_ink(color))
    top = paint(top, stencil(NUMERALS[cube.number]), WHITE)
    return paint(top, box(5, 0, 1, 3), AMBER) if underline and cube.number in (6, 9) else top


@cache
def corner_letter(color: Color) -> Stencil:
    art = CORNER_LETTERS[color]
    height, width = extent(art)
    return stencil(art, SIZE - height, SIZE - width)


def _body(color: Color) -> Layer:
    return ink(EDGES if color is Color.BLACK else WHOLE, PALETTE[color])


def _lettered_top(color: Color) -> Layer:
    return 0 if color is Color.BLACK else ink(WHOLE, dim(PALETTE[color], WASH))


def letter_ink(color: Color) -> Rgb:
    return _GREY if color is Color.BLACK else PALETTE[color]


def _plate(number: int) -> Stencil:
    """The number is white on a dark plate, so it reads the same on every colour."""
    return box(0, 0, 7 if number in (6, 9) else 6, 6 if number >= 10 else 4)


def lit_letter(color: Color) -> Layer:
    """For a side that has no room for a border round its letter. It leaves the two bottom rows dark."""
    return ink(stencil(SIDE_LETTERS[color], 0, 1), letter_ink(color))


@cache
def side_face(color: Color, letters: bool) -> Layer:
    if not letters:
        return _body(color)
    letter = stencil(SIDE_LETTERS[color], 1, 1)
    # The K is faint, or it would outshine a white cube that the current limiter has dimmed.
    return paint(_body(color), letter, dim(WHITE, 0.4) if color is Color.BLACK else OFF)
