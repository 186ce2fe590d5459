"""How one prop is wired. Pins are BCM numbers."""

from dataclasses import dataclass
from typing import Literal

from .layout import FACE_PIXELS

PIXEL_ORDERS = ("RGB", "RBG", "GRB", "GBR", "BRG", "BGR", "RGBW", "GRBW")

InputName = Literal["wake", "reset"]
INPUTS: tuple[InputName, ...] = ("wake", "reset")


@dataclass(frozen=True)
class CubeSpec:
    driver: Literal["neopixel", "spi"] = "neopixel"
    pin: int = 21
    # The budget body is the top panel followed by a strip round the base.
    body: Literal["panels", "budget"] = "panels"
    chain: tuple[str, ...] = ("front", "right", "back", "left", "top")
    # Degrees clockwise, one for each entry of the chain. At 0 the first LED is the face's top left
    # and the first row runs to the right.
    rotation: tuple[int, ...] = (0, 0, 0, 0, 0)
    # This and the next: one flag for all the panels, or one for each entry of the chain.
    serpentine: bool | tuple[bool, ...] = False
    # The first row runs to the left instead. With a turn, this also covers panels wired in columns.
    mirrored: bool | tuple[bool, ...] = False
    pixel_order: str = "GRB"
    strip_length: int = 30
    # What the LEDs may draw.
    supply_amps: float = 3.0

    @property
    def led_count(self) -> int:
        if self.body == "budget":
            return FACE_PIXELS + self.strip_length
        return FACE_PIXELS * len(self.chain)


@dataclass(frozen=True)
class DisplaySpec:
    size: Literal["0.56", "1.2"] = "0.56"
    address: int = 0x70
    brightness: int = 100  # percent


@dataclass(frozen=True)
class ButtonsSpec:
    front: int = 17
    back: int = 27


@dataclass(frozen=True)
class InputsSpec:
    """The room's dry contacts, each between its pin and ground."""

    wake: int | None = None
    reset: int | None = None

    @property
    def pins(self) -> dict[InputName, int]:
        """Those that are wired."""
        return {name: pin for name in INPUTS if (pin := getattr(self, name)) is not None}


@dataclass(frozen=True)
class BuzzerSpec:
    pin: int = 13
    kind: Literal["passive", "active"] = "passive"


@dataclass(frozen=True)
class LockSpec:
    pin: int | None = None
    # "low" suits a fail-safe maglock behind a low-side MOSFET with a pull-down: a floating pin or a
    # power cut releases it too. A Pi's kernel keeps a killed process's pin at its last level, unless
    # config.txt has dtparam=strict_gpiod.
    release_level: Literal["high", "low"] = "low"


@dataclass(frozen=True)
class Wiring:
    cube: CubeSpec = CubeSpec()
    display: DisplaySpec = DisplaySpec()
    buttons: ButtonsSpec = ButtonsSpec()
    buzzer: BuzzerSpec = BuzzerSpec()
    lock: LockSpec = LockSpec()
    inputs: InputsSpec = InputsSpec()
