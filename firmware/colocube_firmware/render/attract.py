"""The idle animation: a rainbow drifts round the cube, behind question marks."""

import math
from functools import cache

from colocube_firmware.render.canvas import BOTTOM_ROW, WHITE, WHOLE, Look, Stencil, assemble, ink, stencil
from colocube_firmware.render.cues import SLACK
from colocube_hardware.layout import SIDES, SIZE

_FRAMES_PER_SECOND = 12
_FRAMES = 192
LOOP_SECONDS = _FRAMES / _FRAMES_PER_SECOND
# Soft enough to sit beside all day, and to spare a battery.
_PEAK = 170
_UNLIT = 255
_QUESTION = ".####. ##..## ...##. ..##.. ...... ..##.."


def attract(elapsed: float, look: Look) -> tuple[bytes, float]:
    """The picture, and the elapsed time of the next frame."""
    frame = math.floor((elapsed + SLACK) * _FRAMES_PER_SECOND)
    turn = frame % _FRAMES
    wave = _wave()
    levels = (wave[turn:] + wave[:turn]).ljust(256, b"\0")
    return _phases(look.sides).translate(levels), (frame + 1) / _FRAMES_PER_SECOND


@cache
def _wave() -> bytes:
    """One channel's level round the colour wheel. It rests at zero, which keeps the hues pure."""
    swings = (math.cos(math.tau * step / _FRAMES) for step in range(_FRAMES))
    return bytes(round(_PEAK * max(0.0, (swing + 0.6) / 1.6) ** 0.7) for swing in swings)


@cache
def _phases(sides: bool) -> bytes:
    """A picture whose bytes are places on the wave, so that a frame is one look-up: 4 µs, not 67."""
    question = stencil(_QUESTION, 1, 1)
    lit = WHOLE ^ question if sides else BOTTOM_ROW
    return _face(question, 0) + b"".join(_face(lit, index * SIZE) for index in range(len(SIDES)))


def _face(lit: Stencil, first_col: int) -> bytes:
    step = _FRAMES // (SIZE * len(SIDES))
    phases = (
        ((first_col + col + row) * step + channel * _FRAMES // 3) % _FRAMES
        for row in range(SIZE)
        for col in range(SIZE)
        for channel in range(3)
    )
    shown = assemble(ink(lit, WHITE))
    return bytes(phase if on else _UNLIT for phase, on in zip(phases, shown, strict=True))
