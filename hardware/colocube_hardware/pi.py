"""The real board. Each bus opens at first use, so one that is missing takes only its own part with it."""

import os
import sys
from contextlib import ExitStack, chdir, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from . import probe
from .board import Output
from .errors import HardwareError
from .wiring import Wiring

_WS281X_GLUE = "adafruit_blinka.microcontroller.bcm283x.neopixel"


class PiBoard:
    def __init__(self, root: Path = probe.ROOT) -> None:
        self.model = probe.model(root)
        self._root = root
        self._alarm = probe.undervoltage_alarm(root)
        self._factory: Any = None
        self._i2c: Any = None
        self._spi: Any = None
        self._pio_answers = False
        # Otherwise "import board" may stop to offer running pip.
        os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = "1"

    def pin_factory(self) -> Any:
        if self._factory is None:
            chip = probe.gpio_chip(self._root)
            _import_lgpio()
            self._factory = import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)
        return self._factory

    def output(self, pin: int, level: bool) -> Output:
        # For `park`: the owner's pages can move the lock to a pin that the unit does not name.
        if runtime := _runtime_directory():
            with suppress(OSError):
                Path(runtime, f"output-{pin}").touch()
        return _Line(self.pin_factory()._handle, pin, level)

    def park(self, pins: list[int]) -> None:
        """Without gpiozero, whose import would hold up a restart."""
        if runtime := _runtime_directory():
            pins = sorted({*pins, *(pin for pin in range(28) if Path(runtime, f"output-{pin}").exists())})
        chip = probe.gpio_chip(self._root)
        lgpio = _import_lgpio()
        handle = lgpio.gpiochip_open(chip)
        with ExitStack() as each:  # so that one busy pin doesn't keep the others on
            each.callback(lgpio.gpiochip_close, handle)
            for pin in pins:
                each.callback(_Line, handle, pin, False)

    def i2c(self) -> Any:
        if self._i2c is None:
            probe.check_i2c(self._root)
            pins = _blinka("board")
            self._i2c = _blinka("busio").I2C(pins.SCL, pins.SDA)
        return self._i2c

    def spi(self, frame_bytes: int) -> Any:
        probe.check_spi(frame_bytes, self._root)
        if self._spi is None:
            # Blinka cuts a write into pieces of this size, and the LEDs latch in the gap between two.
            os.environ["SPI_BUFSIZE"] = str(probe.spi_buffer_bytes(self._root))
            pins = _blinka("board")
            self._spi = _blinka("busio").SPI(pins.SCLK, MOSI=pins.MOSI)
        return self._spi

    def neopixel(self, pin: int) -> tuple[Any, Any]:
        probe.check_neopixel(self.model.led_backend, self._root)
        neopixel = _blinka("neopixel").NeoPixel
        if self.model.led_backend is probe.PIO:
            from .pio import PioPin, check_state_machine, through_pio

            if not self._pio_answers:  # later the backend holds one, which may be the last
                check_state_machine(self._root)
                self._pio_answers = True
            return through_pio(neopixel), PioPin(pin)
        return _safe_to_retry(neopixel), getattr(_blinka("board"), f"D{pin}")

    def rewire(self, wiring: Wiring) -> None:
        """Real wires stay where they are."""

    def undervoltage(self) -> bool:
        return probe.alarm_raised(self._alarm)

    def close(self) -> None:
        for bus in (self._i2c, self._spi):
            if bus is not None:
                bus.deinit()
        if self._factory is not None:
            with suppress(Exception):
                self._factory.close()
        self._factory = self._i2c = self._spi = None


class _Line:
    """An output straight on lgpio.

    gpiozero's pin would glitch a lock: it claims the line as a floating input, then as a low output, and
    only then writes the level. It also floats the line when it closes.
    """

    def __init__(self, handle: int, pin: int, level: bool) -> None:
        self._lgpio = import_module("lgpio")
        self._line = (handle, pin)
        # The pull outlasts the claim, so the line falls low as soon as the kernel lets go of it.
        self._lgpio.gpio_claim_output(*self._line, int(level), self._lgpio.SET_PULL_DOWN)

    @property
    def value(self) -> bool:
        return bool(self._lgpio.gpio_read(*self._line))

    @value.setter
    def value(self, level: bool) -> None:
        self._lgpio.gpio_write(*self._line, int(level))

    def close(self) -> None:
        self._lgpio.gpio_free(*self._line)


def _runtime_directory() -> str | None:
    return os.environ.get("RUNTIME_DIRECTORY", "").split(":")[0] or None


def _import_lgpio() -> Any:
    """Importing lgpio makes a pipe in the working directory, and fails if it can't. Lend it one."""
    from tempfile import TemporaryDirectory

    try:
        with TemporaryDirectory(dir=_runtime_directory()) as scratch, chdir(scratch):
            return import_module("lgpio")
    except ImportError as error:
        raise HardwareError(f'lgpio does not load ({error}). Install "colocube[pi]".') from error


def _blinka(module: str) -> Any:
    try:
        return import_module(module)
    except Exception as error:
        raise HardwareError(f'Blinka does not load ({error}). Install "colocube[pi]".') from error


def _safe_to_retry(neopixel: Any) -> Any:
    """When rpi_ws281x fails to start, Blinka keeps the half-made handle, and the next write would pass
    it to C code that follows its null pointers. Throw it away instead."""

    class SafeToRetry(neopixel):  # type: ignore[misc]
        def _transmit(self, buffer: bytearray) -> None:
            try:
                super()._transmit(buffer)
            except RuntimeError as error:
                glue: Any = sys.modules[_WS281X_GLUE]
                if glue._led_strip is not None and "ws2811_render" not in str(error):
                    glue.ws.delete_ws2811_t(glue._led_strip)
                    glue._led_strip = None
                raise

    return SafeToRetry
