"""What a player would see and hear, worked out from decoded pixels and buzzer changes alone."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from colocube_engine import Color, Cube
from colocube_firmware.render.canvas import FACE_BYTES, Stencil, box, stencil
from colocube_firmware.render.cubes import SWATCH, corner_letter
from colocube_firmware.render.cues import OF_THE_CLOCK, TUNES, Cue, Note
from colocube_firmware.render.glyphs import NUMERALS, extent
from colocube_hardware.layout import FACE_PIXELS, SIZE

# Which of red, green and blue are lit. Black is a dim white.
_HUES: dict[tuple[bool, ...], Color] = {
    (True, False, False): Color.RED,
    (False, True, False): Color.GREEN,
    (False, False, True): Color.BLUE,
    (True, True, False): Color.YELLOW,
    (True, False, True): Color.MAGENTA,
    (False, True, True): Color.CYAN,
    (True, True, True): Color.WHITE,
}
_PITCHES = {note.hz for tune in TUNES.values() for note in tune}
_TOLERANCE = 0.02  # seconds
# Shares of the brightest level on the face, which is the number's.
_FULL, _LIT = 0.85, 0.55


def read_cube(picture: bytes) -> Cube | None:
    """Only the top face is read, since that is all that both bodies have."""
    top = [picture[start : start + 3] for start in range(0, FACE_BYTES, 3)]
    peak = max(picture[:FACE_BYTES])
    if not peak:
        return None
    white = {index for index, pixel in enumerate(top) if min(pixel) > _FULL * peak}
    for number, art in NUMERALS.items():
        if white & _pixels(box(0, 0, *extent(art))) == _pixels(stencil(art)):
            color = _read_color(top, peak)
            return Cube(color, number) if color else None
    return None


def _read_color(top: list[bytes], peak: int) -> Color | None:
    hues = [_HUES.get(tuple(level > _LIT * peak for level in pixel)) for pixel in top]
    for color in Color:
        letter = _pixels(corner_letter(color))
        # Each letter is drawn in its own colour, and K in grey: a white body is no K.
        if color is Color.BLACK:
            if all(hues[index] is Color.WHITE and max(top[index]) < _FULL * peak for index in letter):
                return color
        elif all(hues[index] is color for index in letter):
            return color
    # No letter, so the body fills the face, unless it is black and only the edge is lit.
    row, col = SWATCH
    swatch = row * SIZE + col
    if any(top[swatch - SIZE]):
        return hues[swatch]
    return Color.BLACK if len(set(top[swatch])) == 1 else None


@cache
def _pixels(shape: Stencil) -> frozenset[int]:
    return frozenset(index for index in range(FACE_PIXELS) if shape >> 24 * index & 1)


class _Beep(NamedTuple):
    hz: float
    start: float
    end: float


def read_cue(tones: Sequence[tuple[float, float | None]]) -> Cue | None:
    """The last cue, other than the clock's, that was played to its end."""
    changes = [next(same) for _, same in groupby(tones, key=lambda change: change[1])]
    beeps = [_Beep(hz, start, end) for (start, hz), (end, _) in pairwise(changes) if hz]
    for count in range(len(beeps), 0, -1):
        for cue, tune in TUNES.items():
            if (
                cue not in OF_THE_CLOCK
                and len(tune) <= count
                and _plays(beeps[count - len(tune) : count], tune)
            ):
                return cue
    return None


def _plays(beeps: list[_Beep], tune: tuple[Note, ...]) -> bool:
    # A pitch that is in no tune is an active buzzer's own, and says nothing.
    if any(round(beep.hz) in _PITCHES - {note.hz} for beep, note in zip(beeps, tune, strict=True)):
        return False
    heard = [later - time for time, later in pairwise(time for beep in beeps for time in beep[1:])]
    written = [(later - ms) / 1000 for ms, later in pairwise(ms for note in tune for ms in note[1:])]
    if len(tune) > 1:
        # The first note runs on from whatever sound the cue cut short.
        heard[0] = min(heard[0], written[0])
    return all(abs(got - wanted) <= _TOLERANCE for got, wanted in zip(heard, written, strict=True))
