"""The cube's LEDs."""

from contextlib import suppress
from typing import Any

from .board import Board
from .errors import HardwareError, explain
from .layout import DARK
from .pixels import Encoder, amps
from .strips import open_strip, send
from .wiring import CubeSpec

_FIXES = {
    "neopixel": 'Run "colocube doctor", or wire the LEDs to GPIO10 and use the spi driver.',
    "spi": 'Check that SPI is enabled; "colocube doctor" tests it.',
}


class LedCube:
    def __init__(self, board: Board, spec: CubeSpec) -> None:
        self._board = board
        self._spec = spec
        self._encode = Encoder(spec).encode
        self._strip: Any = None  # None until the first write, and again after a failed one
        self._asked: tuple[bytes, float] | None = None
        self._sent = self._encode(DARK, 0)

    @property
    def amps(self) -> float:
        """The estimated draw of the last frame that was sent."""
        return amps(self._sent, len(self._spec.pixel_order))

    def show(self, picture: bytes, brightness: float) -> None:
        asked = (bytes(picture), brightness)
        if self._strip is not None and asked == self._asked:
            return
        led_bytes = self._encode(*asked)
        if self._strip is None or led_bytes != self._sent:
            self._send(led_bytes)
        self._asked, self._sent = asked, led_bytes

    def refresh(self) -> None:
        """Send the last frame again: the LEDs have their own supply, and forget it after a dip."""
        self._send(self._sent)

    def close(self) -> None:
        with suppress(HardwareError):
            self.show(DARK, 0)
        self._let_go()

    def _send(self, led_bytes: bytes) -> None:
        try:
            if self._strip is None:
                self._strip = open_strip(self._board, self._spec)
            send(self._strip, led_bytes)
        except Exception as error:
            self._let_go()
            raise explain(error, "The cube's LEDs cannot be driven", _FIXES[self._spec.driver]) from error

    def _let_go(self) -> None:
        strip, self._strip = self._strip, None
        # The library's own deinit writes a frame first, and keeps the pin if that fails.
        if strip is not None and self._spec.driver == "neopixel":
            with suppress(Exception):
                strip.pin.deinit()
