"""The palette, and drawing on one face.

A face is one integer, 24 bits to a pixel, and a stencil is a face whose pixels are 0 or 1. Multiplying
a stencil by a colour inks all of it at once, so a cube is drawn in 14 µs and in few lines.
Stencils combine with `|`.
"""

from functools import lru_cache
from typing import NamedTuple

from colocube_engine import Color
from colocube_hardware.layout import FACE_PIXELS, SIDES, SIZE

Rgb = tuple[int, int, int]
Stencil = int
Layer = int

FACE_BYTES = FACE_PIXELS * 3


class Look(NamedTuple):
    # False is the budget body: the top panel, and a strip that shows the bottom row of the sides.
    sides: bool = True
    letters: bool = True

    @property
    def crowded(self) -> bool:
        """Whether the top has to carry the colour's letter too."""
        return self.letters and not self.sides


OFF: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
AMBER: Rgb = (255, 150, 0)
FAULT: Rgb = (170, 60, 255)
# An LED's green outshines its red and blue, so yellow and cyan hold it back to stay clear of green and
# white. Black is the colour of the cube's edges: its faces stay dark.
PALETTE: dict[Color, Rgb] = {
    Color.RED: (255, 0, 0),
    Color.GREEN: (0, 255, 0),
    Color.BLUE: (0, 0, 255),
    Color.YELLOW: (255, 220, 0),
    Color.MAGENTA: (255, 0, 230),
    Color.CYAN: (0, 230, 255),
    Color.WHITE: WHITE,
    Color.BLACK: (60, 60, 60),
}


@lru_cache(maxsize=512)
def stencil(art: str, row: int = 0, col: int = 0) -> Stencil:
    """Rows of "#" and ".", separated by white space, with their top left at (row, col)."""
    lines = art.split()
    if min(row, col) < 0 or row + len(lines) > SIZE or col + max(map(len, lines), default=0) > SIZE:
        raise ValueError(f"{art!r} at row {row}, column {col} does not fit on a face")
    cells = "".join([line.ljust(SIZE, ".") for line in lines]).encode()
    pixels = cells.replace(b".", b"\0\0\0").replace(b"#", b"\1\0\0")
    return int.from_bytes(pixels, "little") << 24 * (row * SIZE + col)


@lru_cache(maxsize=512)
def box(row: int, col: int, height: int = 1, width: int = 1) -> Stencil:
    return stencil(("#" * width + " ") * height, row, col)


WHOLE = box(0, 0, SIZE, SIZE)
EDGES = WHOLE ^ box(1, 1, SIZE - 2, SIZE - 2)
BOTTOM_ROW = box(SIZE - 1, 0, 1, SIZE)


def dim(rgb: Rgb, share: float) -> Rgb:
    return round(rgb[0] * share), round(rgb[1] * share), round(rgb[2] * share)


def ink(shape: Stencil, rgb: Rgb) -> Layer:
    """A dark face with the shape lit."""
    return shape * (rgb[0] | rgb[1] << 8 | rgb[2] << 16)


def paint(layer: Layer, shape: Stencil, rgb: Rgb) -> Layer:
    return layer & ~(shape * 0xFFFFFF) | ink(shape, rgb)


def assemble(*layers: Layer) -> bytes:
    """The picture of five faces, given in the order top, front, right, back, left."""
    return b"".join([layer.to_bytes(FACE_BYTES, "little") for layer in layers])


def all_round(top: Layer, side: Layer) -> bytes:
    return assemble(top) + assemble(side) * len(SIDES)


def on_every_face(layer: Layer, strip: Rgb, look: Look) -> bytes:
    """One drawing on all five faces; on the budget body, on the top, with the strip in one colour."""
    return all_round(layer, layer if look.sides else ink(BOTTOM_ROW, strip))
