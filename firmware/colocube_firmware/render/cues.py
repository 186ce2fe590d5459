"""The buzzer's cues and their visual twins, as functions of the time since the cue began."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from colocube_engine import Color
from colocube_firmware.render.canvas import (
    AMBER,
    FACE_BYTES,
    OFF,
    PALETTE,
    WHITE,
    Look,
    all_round,
    box,
    dim,
    ink,
    on_every_face,
    paint,
    stencil,
)
from colocube_firmware.render.glyphs import CHECK, CROSS, FORWARD, NO_ENTRY, SHUFFLE, TICK
from colocube_hardware.layout import SIZE

# A caller that wakes at start + t and passes now - start may be a hair short of t.
SLACK = 2e-6


class Cue(StrEnum):
    PRESS = "press"
    TICK = "tick"
    NEW_GAME = "new_game"
    STRIKE = "strike"
    SOLVED = "solved"
    FAILED = "failed"
    RATTLE = "rattle"
    WAKE = "wake"
    LAST_MINUTE = "last_minute"
    TOCK = "tock"
    LAST_TEN = "last_ten"
    STILL_THERE = "still_there"
    MODULE_SOLVED = "module_solved"
    NEXT_STAGE = "next_stage"


OF_THE_CLOCK = (Cue.TICK, Cue.LAST_MINUTE, Cue.TOCK, Cue.LAST_TEN)
"""These answer no press, and give way to any cue that does."""


class Note(NamedTuple):
    hz: int
    start_ms: int
    end_ms: int


# An active buzzer has one pitch, so a rest follows every note and no two cues share a rhythm.
TUNES: dict[Cue, tuple[Note, ...]] = {
    Cue.PRESS: (Note(1760, 0, 70),),
    Cue.TICK: (Note(2637, 0, 12),),
    Cue.NEW_GAME: (Note(1175, 0, 200), Note(880, 280, 390), Note(1175, 420, 530)),
    Cue.STRIKE: (Note(622, 0, 160), Note(466, 220, 600)),
    Cue.SOLVED: (
        Note(784, 0, 110),
        Note(1047, 140, 250),
        Note(1319, 280, 390),
        Note(1568, 420, 530),
        Note(2093, 560, 860),
    ),
    Cue.FAILED: (Note(659, 0, 240), Note(523, 300, 540), Note(440, 600, 880)),
    Cue.RATTLE: (
        Note(1397, 0, 20),
        Note(1865, 50, 70),
        Note(1245, 115, 135),
        Note(1661, 200, 220),
        Note(1109, 310, 330),
        Note(1480, 450, 470),
    ),
    Cue.LAST_MINUTE: (Note(1568, 0, 150), Note(1319, 220, 370), Note(1047, 440, 590), Note(784, 660, 880)),
    Cue.TOCK: (Note(2637, 0, 12), Note(1976, 500, 512)),
    Cue.LAST_TEN: (Note(1047, 0, 130), Note(784, 500, 630)),
    Cue.STILL_THERE: (Note(988, 0, 120), Note(1480, 400, 700)),
    Cue.MODULE_SOLVED: (Note(1047, 0, 170), Note(1319, 230, 330), Note(1568, 390, 820)),
    Cue.NEXT_STAGE: (Note(1319, 0, 60), Note(1319, 150, 210), Note(1976, 300, 520)),
    Cue.WAKE: (
        *(Note(hz, 250 * n, 250 * n + 180) for n, hz in enumerate((523, 659, 784, 880, 1047, 1319, 1568))),
        Note(2093, 1750, 2250),
    ),
}

_EMBLEMS = {
    Cue.NEW_GAME: (SHUFFLE, AMBER),
    Cue.STRIKE: (CROSS, PALETTE[Color.RED]),
    Cue.SOLVED: (CHECK, PALETTE[Color.GREEN]),
    Cue.MODULE_SOLVED: (TICK, PALETTE[Color.CYAN]),
    Cue.NEXT_STAGE: (FORWARD, AMBER),
    Cue.FAILED: (NO_ENTRY, PALETTE[Color.RED]),
}
_RAINBOW = [
    (255, 0, 0), (255, 130, 0), (255, 220, 0), (0, 255, 0), (0, 230, 255), (0, 0, 255), (140, 0, 255), WHITE,
]  # fmt: skip
_RISE_SECONDS = 0.25
_BLINK_SECONDS = 0.15
_BLINK_INK = dim(WHITE, 0.8)


def duration(cue: Cue) -> float:
    """Seconds until both the sound and its twin are over."""
    return _BLINK_SECONDS if cue is Cue.PRESS else TUNES[cue][-1].end_ms / 1000


def tone_at(cue: Cue, elapsed: float) -> tuple[float | None, float | None]:
    """The pitch (None is silence), and the elapsed time of its next change (None when it is over)."""
    for note in TUNES[cue]:
        for hz, until in ((None, note.start_ms / 1000), (float(note.hz), note.end_ms / 1000)):
            if elapsed + SLACK < until:
                return hz, until
    return None, None


def twin(cue: Cue, elapsed: float, picture: bytes, look: Look) -> tuple[bytes, float | None]:
    """The picture with the cue's twin on it, and the elapsed time of its next change.

    Apart from the entrance a twin is one held frame, so cues that crowd cost little of the flash limit.
    """
    end = duration(cue)
    if cue in (*OF_THE_CLOCK, Cue.RATTLE, Cue.STILL_THERE) or elapsed + SLACK >= end:
        return picture, None
    if cue is Cue.WAKE:
        step = int((elapsed + SLACK) / _RISE_SECONDS)
        return _entrance(min(step + 1, SIZE)), min((step + 1) * _RISE_SECONDS, end)
    return _blink(picture) if cue is Cue.PRESS else _emblem(cue, look), end


def _blink(picture: bytes) -> bytes:
    """Turn each face's top right corner over. Three pixels are too few to count as a flash."""
    blinked = bytearray(picture)
    for face in range(0, len(picture), FACE_BYTES):
        corner, below = face + 7 * 3, face + 15 * 3
        rgb = bytes(OFF if max(picture[corner : corner + 3]) > 127 else _BLINK_INK)
        blinked[corner - 3 : corner + 3] = rgb * 2
        blinked[below : below + 3] = rgb
    return bytes(blinked)


@cache
def _emblem(cue: Cue, look: Look) -> bytes:
    art, rgb = _EMBLEMS[cue]
    return on_every_face(ink(stencil(art), rgb), rgb, look)


def _entrance(rows: int) -> bytes:
    """A rainbow climbs the sides, a row a note, and closes over the top in rings."""
    top = side = 0
    for n, rgb in enumerate(_RAINBOW[:rows]):
        side = paint(side, box(SIZE - 1 - n, 0, 1, SIZE), rgb)
        if n % 2 == 0:
            ring, width = n // 2, SIZE - n
            top = paint(top, box(ring, ring, width, width), _RAINBOW[n + 1])
            top = top if width == 2 else paint(top, box(ring + 1, ring + 1, width - 2, width - 2), OFF)
    return all_round(top, side)
