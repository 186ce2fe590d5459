from collections import deque
from collections.abc import Callable
from dataclasses import replace
from threading import RLock
from typing import Any

from ..board import Output
from ..debounce import ButtonName
from ..digits import Digits
from ..pixels import amps
from ..wiring import CubeSpec, InputName, Wiring
from .ht16k33 import DisplayBus
from .leds import LedChain, LedPin, LedSpi, neopixel_class

ACTIVE_BUZZER_HZ = 2300.0
HISTORY = 1024


class VirtualBoard:
    """A write only stores its bytes; they are decoded when somebody looks."""

    def __init__(self, wiring: Wiring, clock: Callable[[], float]) -> None:
        self.wiring = wiring
        self.tone: float | None = None
        self.tones: deque[tuple[float, float | None]] = deque(maxlen=HISTORY)
        self.lock_level: bool | None = None  # None until the pin is first driven
        self.lock_levels: deque[tuple[float, bool]] = deque(maxlen=HISTORY)
        # Called with "cube", "display", "buzzer" or "lock" right after each write.
        self.on_write: Callable[[str], None] | None = None
        # Faults. display_latency runs inside each I2C write, before it lands.
        self.display_latency: Callable[[], None] | None = None
        # led_latency runs after each write to the LEDs, which on a Pi takes 10 ms.
        self.led_latency: Callable[[], None] | None = None
        self.led_error = False
        self.buzzer_error = False
        self.low_voltage = False

        self._clock = clock
        self._built: CubeSpec | None = None
        self._leds = LedChain(wiring.cube)
        self._display = DisplayBus(wiring.display, self._delay_display, lambda: self._wrote("display"))
        self._factory: Any = None
        self._switch_pins: dict[str, Any] = {}
        self._pins_lock = RLock()

    # What a player does and sees.

    def set_button(self, button: ButtonName, pressed: bool) -> None:
        with self._pins_lock:
            self.pin_factory()
            self._switch_pins[button].ground(pressed)

    def set_input(self, name: InputName, closed: bool) -> None:
        """Close or open one of the room's contacts. One that has no pin is wired to nothing."""
        with self._pins_lock:
            self.pin_factory()
            if name in self.wiring.inputs.pins:
                self._switch_pins[name].ground(closed)

    @property
    def led_bytes(self) -> bytes:
        return self._leds.led_bytes

    def picture(self) -> bytes:
        """With gamma undone, but not brightness or the limiter. A strip colours the sides above it."""
        return self._leds.picture()

    def amps(self) -> float:
        return amps(self.led_bytes, len((self._built or self.wiring.cube).pixel_order))

    def digits(self) -> Digits:
        return self._display.digits()

    def build_cube(self, cube: CubeSpec) -> None:
        """From now on the LEDs are wired like this, whatever the settings say."""
        self._built = cube
        self.rewire(self.wiring)

    def dip_led_power(self) -> None:
        self._leds.wire = b""

    def unplug_display(self) -> None:
        self._display.plugged = False

    def plug_display(self) -> None:
        """It comes back dark, as the chip does, until it is started again."""
        self._display.plug()

    # The Board protocol.

    def pin_factory(self) -> Any:
        with self._pins_lock:
            if self._factory is None:
                # gpiozero is the slowest import of all, and the first frame does not need it.
                from .pins import VirtualFactory

                self._factory = self._wire_pins(VirtualFactory(self._clock))
            return self._factory

    def output(self, pin: int, level: bool) -> Output:
        from gpiozero import OutputDevice

        output: Output = OutputDevice(pin, initial_value=level, pin_factory=self.pin_factory())
        return output

    def i2c(self) -> DisplayBus:
        return self._display

    def spi(self, frame_bytes: int) -> LedSpi:
        return LedSpi(self._write_leds)

    def neopixel(self, pin: int) -> tuple[Any, LedPin]:
        return neopixel_class(), LedPin(self._write_leds)

    def rewire(self, wiring: Wiring) -> None:
        """Move the wires to where the settings say that they are, all but those of `build_cube`."""
        old, self.wiring = self.wiring, wiring
        cube = replace(self._built or wiring.cube, driver=wiring.cube.driver)
        wire, self._leds = self._leds.wire, LedChain(cube)
        self._leds.wire = wire if old.cube.driver == wiring.cube.driver else b""
        if old.display != wiring.display:
            self._display = DisplayBus(wiring.display, self._delay_display, lambda: self._wrote("display"))
        with self._pins_lock:
            if self._factory is not None:
                for pin in self._factory.pins.values():
                    pin.before_drive, pin.after_drive = (lambda: None), (lambda pin: None)
                self._wire_pins(self._factory)

    def undervoltage(self) -> bool:
        return self.low_voltage

    def close(self) -> None:
        """What was last shown stays readable, and a new set of drivers can take the board over."""

    def _wire_pins(self, factory: Any) -> Any:
        wiring = self.wiring
        switches = [
            ("front", wiring.buttons.front),
            ("back", wiring.buttons.back),
            *wiring.inputs.pins.items(),
        ]
        self._switch_pins = {name: factory.pin(pin) for name, pin in switches}
        buzzer = factory.pin(wiring.buzzer.pin)
        buzzer.before_drive, buzzer.after_drive = self._check_buzzer, self._record_tone
        if wiring.lock.pin is not None:
            factory.pin(wiring.lock.pin).after_drive = self._record_lock
        return factory

    def _write_leds(self, buffer: bytes) -> None:
        if self.led_error:
            raise OSError("injected LED fault")
        self._leds.wire = bytes(buffer)
        self._wrote("cube")
        if self.led_latency is not None:
            self.led_latency()

    def _delay_display(self) -> None:
        if self.display_latency is not None:
            self.display_latency()

    def _check_buzzer(self) -> None:
        if self.buzzer_error:
            raise OSError("injected buzzer fault")

    def _record_tone(self, pin: Any) -> None:
        if self.wiring.buzzer.kind == "active":
            tone = ACTIVE_BUZZER_HZ if pin.state else None
        else:
            tone = pin.frequency if 0 < pin.state < 1 else None
        if tone != self.tone:
            self.tone = tone
            self.tones.append((self._clock(), tone))
            self._wrote("buzzer")

    def _record_lock(self, pin: Any) -> None:
        if (level := bool(pin.state)) != self.lock_level:
            self.lock_level = level
            self.lock_levels.append((self._clock(), level))
            self._wrote("lock")

    def _wrote(self, part: str) -> None:
        if self.on_write is not None:
            self.on_write(part)
