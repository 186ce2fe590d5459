"""Turns an owner's file into one of our format.

The decoders are C code reading a stranger's file, so they run in a process of their own: neither a crash
nor a long file can touch the game.
"""

import os
import sys
from array import array
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired
from tempfile import TemporaryFile

from colocube_firmware.render.sounds import RATE, as_wav

_IDLE_SECONDS, _MOST_SECONDS = 3, 120
_TOO_LONG = 3
_MOST_PADDING, _QUIET = RATE // 10, 100
# A program that writes a WAV to a pipe can't know its length, and claims this much or more.
_UNKNOWN_LENGTH = 0x7FFF_0000


class BadSound(Exception):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def converted(upload: Path, longest: int) -> bytes:
    """Blocks for as long as the decoding takes. Raises BadSound."""
    head = _head(upload)
    kind = _kind(head)
    damaged = BadSound("damaged", f"The file begins like {kind}, but is damaged or holds no sound.")
    if kind == "a WAV" and upload.stat().st_size < int.from_bytes(head[4:8], "little") < _UNKNOWN_LENGTH:
        raise damaged
    # No core may come free, and only root can take a process out of the idle priority: so begin again.
    code, sound = _decoded(upload, longest, idle=True) or _decoded(upload, longest, idle=False) or (1, b"")
    if code == _TOO_LONG:
        raise BadSound("long", f"This sound may last {longest} seconds at most, and the file is longer.")
    if code or not sound:
        raise damaged
    return sound


def _decoded(upload: Path, longest: int, idle: bool) -> tuple[int, bytes] | None:
    """The decoder's exit code and output, or None if it took too long."""
    command = [sys.executable, "-P", "-m", __name__, str(upload), str(longest)]
    # Through a pipe, the service would hold the sound twice over while the decoder holds it too.
    with (
        TemporaryFile(dir=upload.parent) as sound,
        Popen(command, stdin=DEVNULL, stdout=sound, stderr=DEVNULL) as decoder,
    ):
        if idle and sys.platform == "linux":
            # Even at nice 19 it would finish its turn on a core, and make the display 4 ms late.
            with suppress(OSError):
                os.sched_setscheduler(decoder.pid, os.SCHED_IDLE, os.sched_param(0))
        try:
            decoder.communicate(timeout=_IDLE_SECONDS if idle else _MOST_SECONDS)
        except TimeoutExpired:
            decoder.kill()
            return None
        sound.seek(0)
        return decoder.returncode, sound.read()


def _head(upload: Path) -> bytes:
    with upload.open("rb") as file:
        return file.read(128)


def _kind(data: bytes) -> str:
    """By its first bytes. Left to itself, the MP3 decoder would find a frame in almost any file."""
    if data[:4] == b"RIFF" and data[8:12] == b"WAVE":
        return "a WAV"
    if data[:4] == b"OggS" and b"\x01vorbis" in data:
        return "an OGG"
    if data[:3] == b"ID3" or (data[:1] == b"\xff" and data[1:2] and data[1] & 0xE6 == 0xE2):
        return "an MP3"
    if data[:4] in (b"OggS", b"fLaC", b"FORM", b"\x1a\x45\xdf\xa3") or data[4:8] == b"ftyp":
        raise BadSound(
            "format", "The file is of another format, such as M4A or Opus. Save it as WAV, MP3 or OGG Vorbis."
        )
    raise BadSound("no_sound", "The file is not a WAV, MP3 or OGG sound, whatever its name says.")


def _main(upload: Path, longest: int) -> None:
    import miniaudio

    samples = array("h")
    for block in miniaudio.stream_file(str(upload), nchannels=1, sample_rate=RATE):
        samples += block
        if len(samples) > longest * RATE + 2 * _MOST_PADDING:
            sys.exit(_TOO_LONG)
    if samples:
        if _kind(_head(upload)) == "an MP3":
            samples = _unpadded(samples)
        sys.stdout.buffer.write(as_wav(samples))


def _unpadded(samples: "array[int]") -> "array[int]":
    """An MP3 has silence added at both ends, which would make a cue late and leave a gap in the loop."""

    def padding(end: "array[int]") -> int:
        return next((n for n, sample in enumerate(end) if abs(sample) > _QUIET), 0)

    return samples[padding(samples[:_MOST_PADDING]) : len(samples) - padding(samples[:-_MOST_PADDING:-1])]


if __name__ == "__main__":
    _main(Path(sys.argv[1]), int(sys.argv[2]))
