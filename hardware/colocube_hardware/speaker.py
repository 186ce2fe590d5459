"""A sound card, through ALSA's own player. It takes 16-bit mono samples. Linux only."""

import fcntl
import os
import re
import subprocess
import sys
import termios
import time
from array import array
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from .errors import HardwareError

USB = "usb"
CARDS = Path("/proc/asound")
STALL_SECONDS = 2.0

_BUFFER_MICROSECONDS, _PERIOD_MICROSECONDS = 60_000, 15_000
_QUEUED_SECONDS = 0.015
# A card's crystal may be a little faster than ours, and a device with no clock takes all that it is given.
_FASTEST = 1.02
_MOST_AHEAD_SECONDS = 0.1
_CONTROLS = ("Speaker", "Headphone", "PCM", "Master")


def usb_card(cards: Path = CARDS) -> int | None:
    """The first USB card that can play. A webcam is a card too, but only records."""
    playing = (usbid.parent for usbid in cards.glob("card[0-9]*/usbid") if any(usbid.parent.glob("pcm*p")))
    return min((int(card.name.removeprefix("card")) for card in playing), default=None)


class Aplay:
    """Never waits. It must be fed all the time, with silence if need be, or a loss would go unnoticed."""

    def __init__(self, device: str, rate: int) -> None:
        if device == USB:
            if (card := usb_card()) is None:
                raise HardwareError("No USB sound adapter is plugged in.")
            _turn_up(card)
            device = f"hw:{card}"
        self._device, self._bytes_a_second = device, 4 * rate
        # Many cards take only stereo. ALSA's plug converts for one that wants mono, 48 kHz or wider samples.
        command = ["aplay", "--quiet", f'--device=plug:"{device}"', "--file-type=raw"]
        command += ["--format=S16_LE", "--channels=2", f"--rate={rate}"]
        command += [f"--buffer-time={_BUFFER_MICROSECONDS}", f"--period-time={_PERIOD_MICROSECONDS}"]
        self._errors = TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=self._errors)
        except OSError as error:
            self._errors.close()
            raise HardwareError(f"aplay can't be run ({error.strerror}). Install alsa-utils.") from None
        assert self._process.stdin
        self._pipe = self._process.stdin
        self._fed_at = self._due_at = time.monotonic()
        self.seconds_taken = 0.0

    def hungry(self) -> bool:
        """A full pipe would make each cue a second late, so little is kept in it. Raises HardwareError."""
        now = time.monotonic()
        if self._process.poll() is not None:
            raise HardwareError(f"The sound device {self._device} failed ({self._last_error()}).")
        queued = int.from_bytes(fcntl.ioctl(self._pipe, termios.FIONREAD, bytes(4)), sys.byteorder)
        if queued < _QUEUED_SECONDS * self._bytes_a_second:
            return now >= self._due_at
        if now - self._fed_at > STALL_SECONDS:
            raise HardwareError(f"The sound device {self._device} has stopped taking sound.")
        return False

    def feed(self, samples: bytes) -> None:
        stereo = array("h", 2 * samples)
        stereo[::2] = stereo[1::2] = array("h", samples)
        with suppress(BrokenPipeError):  # `hungry` will say why
            os.write(self._pipe.fileno(), stereo)
        seconds, self._fed_at = 2 * len(samples) / self._bytes_a_second, time.monotonic()
        self._due_at = max(self._due_at, self._fed_at - _MOST_AHEAD_SECONDS) + seconds / _FASTEST
        self.seconds_taken += seconds

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._pipe.close()
        self._errors.close()

    def _last_error(self) -> str:
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").splitlines() or ["aplay ended"]
        return re.sub(r"^aplay: \w+:\d+: ", "", lines[-1])


def _turn_up(card: int) -> None:
    """Adapters come up quiet or muted, and the owner has only our volume. Each has some of these controls."""
    lines = "".join(f"sset {control} playback 100% unmute\n" for control in _CONTROLS)
    with suppress(OSError, subprocess.TimeoutExpired):
        command = ["amixer", f"--card={card}", "--stdin"]
        subprocess.run(command, input=lines, text=True, capture_output=True, timeout=STALL_SECONDS)
