"""Quiet animations for between runs, in the owner's colour."""

import math
from collections.abc import Callable

from colocube_firmware.render.canvas import Layer, Rgb, all_round, assemble, box, dim, ink
from colocube_firmware.render.cues import SLACK
from colocube_hardware.layout import FACES, SIDES, SIZE

_FRAMES_PER_SECOND = 8
_FRAMES = 64
_RING = len(SIDES) * SIZE


def idle_look(name: str, elapsed: float, rgb: Rgb) -> tuple[bytes, float]:
    """The picture, and the elapsed time of the next frame."""
    frame = math.floor((elapsed + SLACK) * _FRAMES_PER_SECOND)
    rgb = dim(rgb, 255 / max(rgb)) if any(rgb) else (255, 255, 255)  # a dark accent would show nothing
    return LOOKS[name](frame % _FRAMES, rgb), (frame + 1) / _FRAMES_PER_SECOND


def _swell(frame: int) -> float:
    return (1 - math.cos(math.tau * frame / _FRAMES)) / 2


def _glow(frame: int, rgb: Rgb) -> bytes:
    """A core that breathes. It never fills a face, so that it can't be taken for one of the game's cubes."""
    level = 0.3 + 0.35 * _swell(frame)
    top = ink(box(2, 2, 4, 4), dim(rgb, level))
    return all_round(top, top | ink(box(SIZE - 1, 0, 1, SIZE), dim(rgb, 0.6 * level)))


def _stars(frame: int, rgb: Rgb) -> bytes:
    def face(number: int) -> Layer:
        places = (divmod((11 * star + 5 * number) % SIZE**2, SIZE) for star in range(12))
        return sum(ink(box(*at), dim(rgb, 0.8 * _swell(frame + 27 * n))) for n, at in enumerate(places))

    return assemble(*map(face, range(len(FACES))))


def _orbit(frame: int, rgb: Rgb) -> bytes:
    """A light with a tail circles the sides."""
    sides = [0] * len(SIDES)
    for behind in range(4):
        side, col = divmod((frame * _RING // _FRAMES - behind) % _RING, SIZE)
        sides[side] |= ink(box(0, col, SIZE, 1), dim(rgb, 0.5 - 0.1 * behind))
    return assemble(ink(box(3, 3, 2, 2), dim(rgb, 0.6)), *sides)


LOOKS: dict[str, Callable[[int, Rgb], bytes]] = {"glow": _glow, "stars": _stars, "orbit": _orbit}
