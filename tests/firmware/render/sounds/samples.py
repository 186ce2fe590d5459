"""Making and measuring sounds. Each tone.* file is 0.5 s of 440 Hz, from lame, oggenc and opusenc."""

import io
import wave
from array import array
from cmath import exp
from functools import cache
from math import pi, sin
from pathlib import Path

from colocube_firmware.render.sounds import RATE

HERE = Path(__file__).parent


@cache
def tone(hz=440, seconds=0.5, rate=RATE, channels=1, width=2, level=0.5):
    """A WAV file's bytes."""
    full, middle = 2 ** (8 * width - 1) - 1, 128 if width == 1 else 0
    values = (
        middle + round(level * full * sin(2 * pi * hz * n / rate)) for n in range(round(seconds * rate))
    )
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(b"".join(v.to_bytes(width, "little", signed=width > 1) * channels for v in values))
    return data.getvalue()


def pcm(wav):
    with wave.open(io.BytesIO(wav)) as file:
        return file.readframes(file.getnframes())


def level_at(data, hz):
    """The amplitude of one pitch in 16-bit samples, where 1 is full scale."""
    samples = array("h", data)
    return (
        2 * abs(sum(s * exp(-2j * pi * hz * n / RATE) for n, s in enumerate(samples))) / len(samples) / 32767
    )
