"""The lowest layer, and all that differs between a Raspberry Pi and the virtual board.

The libraries are untyped, hence the Any.
"""

from typing import Any, Protocol

from .wiring import Wiring


class Output(Protocol):
    value: bool

    def close(self) -> None: ...


class Board(Protocol):
    def pin_factory(self) -> Any:
        """A gpiozero pin factory, whose edge times are on the service's clock."""

    def output(self, pin: int, level: bool) -> Output:
        """Claim a pin directly at a level, never passing through the other one."""

    def i2c(self) -> Any:
        """A bus like busio.I2C."""

    def spi(self, frame_bytes: int) -> Any:
        """A bus like busio.SPI that sends this many bytes in one piece."""

    def neopixel(self, pin: int) -> tuple[Any, Any]:
        """The neopixel.NeoPixel class, and the pin object to give it."""

    def rewire(self, wiring: Wiring) -> None:
        """The settings now say that the parts are wired so."""

    def undervoltage(self) -> bool: ...

    def close(self) -> None: ...
