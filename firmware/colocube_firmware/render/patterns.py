"""What the cube shows while its panels are lined up. Each pattern gives one thing away, whatever the rest."""

from collections.abc import Collection, Mapping

from colocube_engine import Color
from colocube_firmware.render.canvas import (
    EDGES,
    FACE_BYTES,
    PALETTE,
    WHITE,
    Layer,
    assemble,
    box,
    dim,
    ink,
    stencil,
)
from colocube_firmware.render.signs import fill_picture, orientation_picture
from colocube_hardware.layout import FACE_PIXELS, FACES, SIZE, Face, offset

# Full light dazzles someone who is looking closely.
_SHARE = 0.7
_GREY = dim(WHITE, _SHARE)
PRIMARIES = {color.name[0]: dim(PALETTE[color], _SHARE) for color in (Color.RED, Color.GREEN, Color.BLUE)}

# No turn, mirror or zigzag changes these.
SHAPES = {
    "square": box(2, 2, 4, 4),
    "frame": EDGES,
    "plus": box(3, 0, 2, SIZE) | box(0, 3, SIZE, 2),
    "cross": stencil("#......# .#....#. ..#..#.. ...##... ...##... ..#..#.. .#....#. #......#"),
    "corners": box(0, 0, 2, 2) | box(0, 6, 2, 2) | box(6, 0, 2, 2) | box(6, 6, 2, 2),
}


def plain(primary: str) -> bytes:
    """LEDs with more or fewer channels than it was sent for fall out of step, and show a mix."""
    return fill_picture(PRIMARIES[primary])


def mix() -> bytes:
    """One face of that."""
    colors = [bytes(rgb) for rgb in PRIMARIES.values()]
    return b"".join(colors[pixel % 3] for pixel in range(FACE_PIXELS))


def shapes(faces: Collection[str]) -> bytes:
    return _on({face: ink(shape, _GREY) for face, shape in zip(faces, SHAPES.values(), strict=False)})


def edge(face: Face) -> bytes:
    """Whole rows, which look the same whichever way they run."""
    return _on({face: ink(box(0, 0, 2, SIZE), _GREY)})


def rows(face: Face) -> bytes:
    return _on({face: ink(box(0, 0, 3, SIZE // 2), _GREY)})


def stripes(face: Face) -> bytes:
    """Equally driven, so that green is the brighter for an owner who can't tell it from red."""
    return _on({face: sum(ink(box(0, 3 * n, SIZE, 2), rgb) for n, rgb in enumerate(PRIMARIES.values()))})


def proof(faces: Collection[Face]) -> bytes:
    return _on({face: int.from_bytes(face_of(orientation_picture(face), face), "little") for face in faces})


def face_of(picture: bytes, face: Face) -> bytes:
    return picture[offset(face, 0, 0) :][:FACE_BYTES]


def _on(layers: Mapping[str, Layer]) -> bytes:
    return assemble(*(layers.get(face, 0) for face in FACES))
