"""The dice that a player would read off the cube."""

from functools import lru_cache
from typing import NamedTuple

from colocube_engine import Color
from colocube_firmware.dice.pips import (
    _JOKER,
    _PAGE_MARKS,
    _PIPS,
    _SLOTS,
    PLAYER_COLORS,
    _enlarged,
    _number,
    _small_number,
)
from colocube_firmware.render.canvas import (
    BOTTOM_ROW,
    FACE_BYTES,
    PALETTE,
    Stencil,
    box,
    stencil,
)


class Reading(NamedTuple):
    faces: tuple[int, ...]
    """Empty for the joker."""
    player: int
    color: Color
    """Of the dice: white for those that lie on the table."""
    page: int


@lru_cache(maxsize=256)  # an onlooker sees the same frames again and again
def read_dice(picture: bytes) -> Reading | None:
    """From decoded pixels alone, on either body. None unless dice are at rest on the cube."""
    top, front, right = (_pixels(picture, face) for face in range(len(_SLOTS)))
    peak = max(picture[:FACE_BYTES])
    whites = [_where([min(pixel) > 0.85 * peak for pixel in face]) for face in (top, front, right)]
    top_marks, right_marks = (
        _where([max(pixel) > 0.7 * peak > min(pixel) for pixel in face]) for face in (top, right)
    )
    faces = _read_faces(whites)
    if faces is None or top_marks not in _PAGE_MARKS or not right_marks:
        return None
    color = _read_color(right[(right_marks.bit_length() - 1) // 24])
    if color not in PLAYER_COLORS:
        return None
    player = PLAYER_COLORS.index(color)
    is_strip = right_marks & BOTTOM_ROW
    if not is_strip and right_marks not in (_number(player), _small_number(player)):
        return None
    page = max(_PAGE_MARKS.index(top_marks) - 1, 0)
    return Reading(faces, player, _read_color(min(filter(any, top), key=max)), page)


def _read_color(pixel: bytes) -> Color:
    return next(color for color in Color if _hue(bytes(PALETTE[color])) == _hue(pixel))


def _read_faces(whites: list[Stencil]) -> tuple[int, ...] | None:
    if whites[0] == stencil(_JOKER):
        return ()
    for face, art in _PIPS.items():
        if whites[0] == _enlarged(art):
            return (face,)
    faces = []
    for white, slots in zip(whites, _SLOTS, strict=True):
        for row, col in slots:
            for face, art in _PIPS.items():
                if white & box(row, col, 3, 3) == stencil(art, row, col):
                    faces.append(face)
                    white ^= stencil(art, row, col)
        if white:
            return None
    return tuple(faces) or None


def _pixels(picture: bytes, face: int) -> list[bytes]:
    return [picture[start : start + 3] for start in range(face * FACE_BYTES, (face + 1) * FACE_BYTES, 3)]


def _where(lit: list[bool]) -> Stencil:
    return sum(1 << 24 * index for index, is_lit in enumerate(lit) if is_lit)


def _hue(pixel: bytes) -> list[bool]:
    return [2 * level > max(pixel) for level in pixel]
