"""The speaker's sounds. Each is a WAV file of one format, so playing one needs no decoder."""

import io
import wave
from array import array
from contextlib import suppress
from pathlib import Path

RATE = 32_000
LOOP = "loop"
SHIPPED = Path(__file__).with_name("shipped")
LARGEST_UPLOAD = 96 << 20  # the longest sound, as a studio's WAV: stereo, 48 kHz and 32 bits
LONGEST = {
    "wake": 20,
    "press": 2,
    "strike": 10,
    "new_game": 10,
    "last_minute": 10,
    "solved": 30,
    "failed": 30,
    LOOP: 240,
}
"""The sounds that an owner may replace, and their most seconds. The longest fits in a backup."""

_FORMAT = (1, 2, RATE)


def own_file(folder: Path, name: str) -> Path:
    return folder / f"sound-{name}.wav"


def own_seconds(folder: Path, name: str) -> float | None:
    """None if the owner has no such sound. A backup can bring any file, so its format is checked."""
    if name in LONGEST:
        with suppress(OSError, EOFError, RuntimeError, wave.Error):
            return seconds_of(own_file(folder, name))
    return None


def seconds_of(path: Path) -> float | None:
    with wave.open(str(path)) as file:
        return file.getnframes() / RATE if file.getparams()[:3] == _FORMAT and file.getnframes() else None


def file_of(name: str, folder: Path | None) -> Path:
    """The owner's sound if `folder` has one, and otherwise the shipped one."""
    return own_file(folder, name) if folder and own_seconds(folder, name) else SHIPPED / f"{name}.wav"


def as_wav(samples: "array[int]") -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((*_FORMAT, len(samples), "NONE", ""))
        file.writeframes(samples)
    return data.getvalue()
