"""A Pi's /proc, /sys and /dev in a folder, and stand-ins for the C libraries that only a Pi has."""

import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from unittest.mock import MagicMock

PI_3, ZERO_2_W, PI_4, PI_5 = 0xA02082, 0x902120, 0xC03114, 0xD04170


def put(root, path, content=b""):
    file = root / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return file


def lay_out(root, revision, *devices):
    put(root, "proc/device-tree/system/linux,revision", revision.to_bytes(4))
    put(root, "proc/device-tree/model", b"Raspberry Pi Model B\0")
    for device in devices:
        put(root, f"dev/{device}")
    return root


def label_ioctl(chip, request, buffer):
    """Answers for a fake gpiochip, whose content is its label."""
    assert (request, len(buffer)) == (0x8044B401, 68)
    return bytes(32) + os.read(chip.fileno(), 32).ljust(36, b"\0")


def c_library(name):
    sys.modules[name] = library = MagicMock(name=name, __spec__=ModuleSpec(name, None))
    return library


class Pio:
    """The Pi 5's LED backend and the LEDs behind it, as its source (1.0.0rc2) and the kernel behave."""

    def __init__(self, pins):
        """`pins` is the stand-in for Blinka's pin class."""
        self.shown = None  # the last frame that reached the LEDs whole
        self.broken = False
        self.now = 0.0
        self._pins = pins
        self.gpio, self._has_pin = None, False
        self._on_wire, self._latched_at = None, 0.0
        c_library("adafruit_raspberry_pi5_neopixel_write").neopixel_write = self._write

    def sleep(self, seconds):
        self.now += seconds
        if self._on_wire and self.now >= self._latched_at:
            self.shown, self._on_wire = self._on_wire, None

    def _write(self, gpio, buffer):
        number = getattr(gpio, "_pin", gpio).id
        if number != self.gpio:  # only then is the pin given to PIO
            self.gpio, self._has_pin = number, True
            self._pins(number).init.side_effect = lambda **_: setattr(self, "_has_pin", False)
        if self.broken:
            with suppress(OSError):  # a system call fails, and only errno tells
                os.close(-1)
        elif self._has_pin:
            # It returns at once. A frame that follows with no gap runs off the chain's end.
            self._on_wire = self._on_wire or bytes(buffer)
            self._latched_at = max(self.now, self._latched_at) + len(buffer) * 10e-6 + 300e-6
