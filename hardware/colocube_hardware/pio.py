"""NeoPixel on a Pi 5, with what its PIO backend leaves to the caller: the pin, the pace and the errors."""

import ctypes
import errno
import fcntl
import os
import time
from pathlib import Path
from typing import Any

from .errors import HardwareError

_BYTE_SECONDS = 10e-6  # at 800 kHz
_LATCH_SECONDS = 0.001
_CLAIM = 0x40026614  # PIO_IOC_SM_CLAIM in the kernel's rp1_pio_if.h. A mask of 0 asks for any.
_FIX = "Restart the Pi. If that does not help, wire the LEDs to GPIO10 and use the spi driver."


def check_state_machine(root: Path) -> None:
    """The backend ends the whole process if it gets none. Closing the device gives this one back."""
    try:
        with (root / "dev/pio0").open("r+b", buffering=0) as device:
            fcntl.ioctl(device, _CLAIM, bytes(2))
    except OSError as error:
        raise HardwareError(f"/dev/pio0 gives no state machine ({error.strerror}). {_FIX}") from error


class PioPin:
    """A pin's number, which is all that the backend reads, and when its wire will be free."""

    def __init__(self, number: int) -> None:
        self.id = number
        self._free_at = 0.0

    def carry(self, byte_count: int) -> None:
        """The backend returns while these are still going out."""
        self._free_at = time.monotonic() + byte_count * _BYTE_SECONDS + _LATCH_SECONDS

    def wait(self) -> None:
        if (left := self._free_at - time.monotonic()) > 0:
            time.sleep(left)

    def deinit(self) -> None:
        """The process may end next, and would cut the blanking frame off."""
        self.wait()


def through_pio(neopixel: Any) -> Any:
    errno_location = ctypes.CDLL(None)["__errno_location"]
    errno_location.restype = ctypes.POINTER(ctypes.c_int)

    class ThroughPio(neopixel):  # type: ignore[misc]
        def __init__(self, pin: PioPin, n: int, *, pixel_order: str, bpp: int, auto_write: bool) -> None:
            # NeoPixel's own __init__ would claim the pin as a plain output. The backend hands a pin to
            # PIO only once, so after a second opening the LEDs would stay dark.
            super(neopixel, self).__init__(n, byteorder=pixel_order, auto_write=auto_write)
            self.pin = pin

        def _transmit(self, buffer: bytearray) -> None:
            self.pin.wait()
            # The backend takes a failed ioctl's -1 for success, so only errno tells.
            error = errno_location().contents
            error.value = 0
            super()._transmit(buffer)
            code = error.value
            self.pin.carry(len(buffer))
            if code not in (0, errno.ENOENT):  # its first write looks for PIO devices until one is missing
                raise HardwareError(f"/dev/pio0 did not take the frame ({os.strerror(code)}). {_FIX}")

    return ThroughPio
