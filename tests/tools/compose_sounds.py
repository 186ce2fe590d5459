"""Synthesises the shipped sounds: a toy band of chimes, a marimba and a wood block, in C major.

A Pi would need many seconds for this, so the files ship ready. After a change, write them again with
`python -m tests.tools.compose_sounds`.
"""

from array import array
from collections.abc import Iterator
from functools import cache
from math import exp, pi, sin
from typing import NamedTuple

from colocube_firmware.render.cues import Cue
from colocube_firmware.render.sounds import LOOP, RATE, SHIPPED, as_wav


class Instrument(NamedTuple):
    partials: tuple[tuple[float, float, float], ...]
    """Each has its multiple of the pitch, its level, and the seconds in which it falls to a third."""
    seconds: float
    attack: float = 0.003
    bend: float = 0.0
    """A note begins this share above its pitch, and slides to it."""


CHIME = Instrument(((1, 1, 0.3), (2, 0.3, 0.16), (3, 0.12, 0.09), (5.4, 0.05, 0.03)), 1.2)
MARIMBA = Instrument(((1, 1, 0.13), (4, 0.28, 0.035), (9.2, 0.05, 0.012)), 0.6)
# A small speaker has no low notes, so the overtones carry these two.
BASS = Instrument(((1, 1, 0.28), (2, 0.6, 0.2), (3, 0.25, 0.12), (4, 0.1, 0.07)), 1.1, attack=0.008)
BOING = Instrument(((1, 1, 0.15), (2, 0.55, 0.12), (3, 0.4, 0.09), (5, 0.12, 0.05)), 0.6, 0.006, bend=0.3)
BUBBLE = Instrument(((1, 1, 0.035), (2, 0.2, 0.02)), 0.16, bend=-0.3)
BLOCK = Instrument(((1, 1, 0.011), (1.6, 0.4, 0.007), (2.7, 0.2, 0.004)), 0.06, attack=0.001)

_SEMITONES = {"C": 0, "D": 2, "Eb": 3, "E": 4, "F": 5, "Gb": 6, "G": 7, "A": 9, "B": 11}
_BEND_SECONDS = 0.04
_RELEASE = 0.25


class Part(NamedTuple):
    instrument: Instrument
    notes: str
    """A word a step: a note such as C5, a chord such as C5+E5, or a dot for a rest."""
    step: float = 0.0
    start: float = 0.0
    level: float = 1.0


class Score(NamedTuple):
    peak_db: float
    parts: tuple[Part, ...]


_BEAT = 0.5  # two to the second, like the last minute's tick and tock
_LOOP_SECONDS = 32 * _BEAT
_LOOP_PARTS = (
    Part(BASS, "A2 E3 A2 E3  F2 C3 G2 D3  A2 E3 C3 G3  F2 C3 G2 B2", 2 * _BEAT, level=0.8),
    Part(
        MARIMBA,
        "A3 . E4 A4 . E4 C5 .  A3 . E4 A4 . B4 G4 .  F4 . C4 A4 . F4 C5 .  G4 . D4 B4 . G4 D4 . "
        "A3 . E4 A4 . E4 C5 .  C4 . G4 C5 . D5 E5 .  F4 . C5 A4 . F4 C4 .  G4 . D4 G4 . B4 E4 .",
        _BEAT / 2,
        level=0.7,
    ),
    Part(CHIME, ". . . E5  . . . D5  . . . G5  . A5 . .", 2 * _BEAT, start=_BEAT * 3 / 2, level=0.2),
)

# The tunes follow the buzzer's, so the prop means the same when that takes over.
SCORES: dict[str, Score] = {
    Cue.PRESS: Score(-8, (Part(BUBBLE, "A5"),)),
    Cue.TICK: Score(-15, (Part(BLOCK, "E6"),)),
    Cue.TOCK: Score(-9, (Part(BLOCK, "E6 B5", 0.5),)),
    Cue.LAST_TEN: Score(-7, (Part(MARIMBA, "C6 G5", 0.45), Part(BLOCK, "E6 B5", 0.45, level=0.4))),
    Cue.RATTLE: Score(-8, (Part(BLOCK, "F6 A6 . D6 . G6 . . C6 . . . E6", 0.037),)),
    Cue.STILL_THERE: Score(-5, (Part(CHIME, "B5 Gb6", 0.4), Part(MARIMBA, "B4 Gb5", 0.4, level=0.6))),
    Cue.MODULE_SOLVED: Score(-3, (Part(MARIMBA, "C5 E5 G5", 0.2), Part(CHIME, "C6 E6 G6", 0.2, level=0.5))),
    Cue.NEXT_STAGE: Score(-4, (Part(MARIMBA, "E5 E5 B5", 0.15),)),
    Cue.STRIKE: Score(-3, (Part(BOING, "Eb4 A3", 0.22),)),
    Cue.NEW_GAME: Score(
        -3, (Part(MARIMBA, "D5 E5 G5 A5 D6", 0.045), Part(CHIME, "A5 D6+D5", 0.14, start=0.28, level=0.8))
    ),
    Cue.LAST_MINUTE: Score(-3, (Part(CHIME, "G6 E6 C6 G5+G4", 0.22), Part(BASS, "C3", start=0.66))),
    Cue.FAILED: Score(
        -4,
        (
            Part(MARIMBA, "E5 C5 A4 . E4+A4", 0.3),
            Part(CHIME, "E5 C5 A4 . C4+A4", 0.3, level=0.5),
            Part(BASS, "F3 . A2", 0.3, start=0.6, level=0.8),
        ),
    ),
    Cue.SOLVED: Score(
        -2,
        (
            Part(MARIMBA, "G4 C5 E5 G5 C6 . G5 C5+E5+C6", 0.14),
            Part(CHIME, "G5 C6 E6 G6 C7 . G6 E6+G6+C7", 0.14, level=0.55),
            Part(BASS, "G3 . . C3+C4", 0.14, start=0.56, level=0.6),
            Part(CHIME, "G6 A6 C7 D7 E7 G7", 0.07, start=1.26, level=0.25),
        ),
    ),
    # A note for each row of the rainbow that climbs the cube.
    Cue.WAKE: Score(
        -3,
        (
            Part(CHIME, "C5 E5 G5 A5 C6 E6 G6 E6+G6+C7", 0.25, level=0.7),
            Part(MARIMBA, "C4 E4 G4 A4 C5 E5 G5 C6", 0.25, level=0.6),
            Part(BASS, "C3+G3", start=1.75, level=0.5),
        ),
    ),
    LOOP: Score(-5, _LOOP_PARTS),
}


def compose(name: str) -> "array[int]":
    score = SCORES[name]
    notes = [note for part in score.parts for note in _notes(part)]
    length = round(_LOOP_SECONDS * RATE) if name == LOOP else max(at + len(wave) for at, _, wave in notes)
    mix = [0.0] * length
    for at, level, wave in notes:
        for n, sample in enumerate(wave, at):
            mix[n % length] += level * sample  # the loop's last notes ring on into its first
    gain = 32767 * 10 ** (score.peak_db / 20) / max(map(abs, mix))
    return array("h", [round(gain * sample) for sample in mix])


def _notes(part: Part) -> Iterator[tuple[int, float, list[float]]]:
    for step, chord in enumerate(part.notes.split()):
        for note in chord.split("+") if chord != "." else ():
            hz = 440 * 2 ** (int(note[-1]) - 4 + (_SEMITONES[note[:-1]] - 9) / 12)
            yield round((part.start + step * part.step) * RATE), part.level, _struck(part.instrument, hz)


@cache
def _struck(instrument: Instrument, hz: float) -> list[float]:
    partials = [partial for partial in instrument.partials if partial[0] * hz < RATE / 3]

    def at(t: float) -> float:
        phase = 2 * pi * hz * (t + instrument.bend * _BEND_SECONDS * (1 - exp(-t / _BEND_SECONDS)))
        envelope = min(1, t / instrument.attack, (1 - t / instrument.seconds) / _RELEASE)
        return envelope * sum(level * exp(-t / fall) * sin(times * phase) for times, level, fall in partials)

    return [at(n / RATE) for n in range(round(instrument.seconds * RATE))]


if __name__ == "__main__":
    for each in SCORES:
        (SHIPPED / f"{each}.wav").write_bytes(as_wav(compose(each)))
