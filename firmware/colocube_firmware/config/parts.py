"""The sections that describe the hardware. Each extends its driver's spec, whose defaults it keeps."""

import re
from collections.abc import Iterator
from typing import Literal

from colocube_engine.frozen import frozen
from colocube_firmware.common.errors import Mistake
from colocube_firmware.common.schema import key
from colocube_firmware.common.values import FLAG, Kind, choice, duration, list_of, number, or_off, whole, word
from colocube_firmware.common.words import Text
from colocube_firmware.model.values import PERCENT
from colocube_hardware.layout import FACES
from colocube_hardware.wiring import (
    PIXEL_ORDERS,
    ButtonsSpec,
    BuzzerSpec,
    CubeSpec,
    DisplaySpec,
    InputsSpec,
    LockSpec,
    Wiring,
)

_BCM = whole(2, 27)
_PIN = Kind(
    Text("a BCM pin number from 2 to 27"),
    lambda raw: _BCM.parse(word(raw).removeprefix("gpio").removeprefix("bcm")),
)
_DEGREES = choice("0", "90", "180", "270")
_TURN = Kind(Text("0, 90, 180 or 270"), lambda raw: int(_DEGREES.parse(raw)))
_FLAGS = list_of(FLAG, 5, 5)
_PANEL_FLAGS = Kind(
    Text("{allowed} for all panels, or a list of 5 in the order of cube.chain", allowed=FLAG.allowed),
    lambda raw: (_FLAGS if isinstance(raw, list | tuple) or re.search("[ ,]", word(raw)) else FLAG).parse(
        raw
    ),
    lambda flags: list(flags) if isinstance(flags, tuple) else flags,
)
_ADDRESS = Kind(Text("0x70 to 0x77"), whole(0x70, 0x77).parse, hex)

_NEOPIXEL_PINS = (10, 12, 18, 21)
_SPI_PINS = (7, 8, 9, 10, 11)
_DARK_LED_AMPS = 0.001
_LOOK_AND_SOUND = ("brightness", "letters", "muted", "ticks")


@frozen
class CubeSection(CubeSpec):
    driver: Literal["neopixel", "spi"] = key(
        CubeSpec.driver,
        choice("neopixel", "spi"),
        "The LED library. `spi` sends on pin 10 and needs no root.",
    )
    pin: int = key(CubeSpec.pin, _PIN, "The data pin of the `neopixel` driver: 10, 12, 18 or 21.")
    body: Literal["panels", "budget"] = key(
        CubeSpec.body, choice("panels", "budget"), "Five 8x8 panels, or one top panel followed by a strip."
    )
    chain: tuple[str, ...] = key(
        CubeSpec.chain, list_of(choice(*FACES), 5, 5), "The panels in the order that the data reaches them."
    )
    rotation: tuple[int, ...] = key(
        CubeSpec.rotation, list_of(_TURN, 5, 5), "How far each panel of `chain` is turned clockwise."
    )
    serpentine: bool | tuple[bool, ...] = key(
        CubeSpec.serpentine, _PANEL_FLAGS, "Whether every second row of a panel runs backwards."
    )
    mirrored: bool | tuple[bool, ...] = key(
        CubeSpec.mirrored, _PANEL_FLAGS, "For panels that show a mirror image without it."
    )
    pixel_order: str = key(CubeSpec.pixel_order, choice(*PIXEL_ORDERS), "The order of each LED's channels.")
    strip_length: int = key(CubeSpec.strip_length, whole(0, 1000), "LEDs in the budget body's strip.")
    supply_amps: float = key(
        CubeSpec.supply_amps, number(0.2, 30), "What the LEDs may draw. Brighter frames are dimmed to fit."
    )
    brightness: int = key(60, PERCENT, "The LEDs' brightness.")
    letters: bool = key(True, FLAG, "Show the colour's letter, for colour-blind players.")


@frozen
class DisplaySection(DisplaySpec):
    size: Literal["0.56", "1.2"] = key(DisplaySpec.size, choice("0.56", "1.2"), "Digit height in inches.")
    address: int = key(DisplaySpec.address, _ADDRESS, "The backpack's I2C address.")
    brightness: int = key(DisplaySpec.brightness, PERCENT, "The digits' brightness.")


@frozen
class ButtonsSection(ButtonsSpec):
    front: int = key(ButtonsSpec.front, _PIN, "The front button's pin. The button closes to ground.")
    back: int = key(ButtonsSpec.back, _PIN, "The back button's pin.")


@frozen
class InputsSection(InputsSpec):
    wake: int | None = key(
        InputsSpec.wake, or_off(_PIN), "The pin of a contact that wakes the prop by closing to ground."
    )
    reset: int | None = key(
        InputsSpec.reset, or_off(_PIN), "The pin of a key switch that resets the prop by closing to ground."
    )


@frozen
class BuzzerSection(BuzzerSpec):
    pin: int = key(BuzzerSpec.pin, _PIN, "The pin of the buzzer's transistor.")
    kind: Literal["passive", "active"] = key(
        BuzzerSpec.kind, choice("passive", "active"), "A passive buzzer plays tunes, an active one rhythms."
    )
    muted: bool = key(False, FLAG, "Start muted. Every cue but the tick also shows on the cube.")
    ticks: bool = key(True, FLAG, "Tick on each second of the countdown.")


@frozen
class LockSection(LockSpec):
    pin: int | None = key(LockSpec.pin, or_off(_PIN), "The pin of the box lock's driver.")
    release_level: Literal["high", "low"] = key(
        LockSpec.release_level, choice("low", "high"), "The pin's level that releases the lock."
    )
    mode: Literal["hold", "pulse"] = key(
        "hold", choice("hold", "pulse"), "Stay released until the next reset or start, or only for `pulse`."
    )
    pulse: int = key(3, duration(1, 30), "How long a pulse lasts.")


def wiring_mistakes(wiring: Wiring) -> Iterator[Mistake]:
    cube = wiring.cube
    owners: dict[int, str] = {2: Text("the display's SDA line"), 3: Text("the display's SCL line")}
    claims = {
        "buttons.front": wiring.buttons.front,
        "buttons.back": wiring.buttons.back,
        "buzzer.pin": wiring.buzzer.pin,
        "lock.pin": wiring.lock.pin,
        **{f"inputs.{name}": pin for name, pin in wiring.inputs.pins.items()},
    }
    if cube.driver == "spi" or cube.pin == 10:
        owners |= dict.fromkeys(_SPI_PINS, Text("the SPI bus that drives the cube"))
    elif cube.pin in _NEOPIXEL_PINS:
        owners[cube.pin] = "cube.pin"
    else:
        yield Mistake(
            Text("the neopixel driver can't send on pin {pin}; use 10, 12, 18 or 21.", pin=cube.pin),
            "cube.pin",
        )
    for name, pin in claims.items():
        if pin is not None and owners.setdefault(pin, name) != name:
            yield Mistake(
                Text(
                    "pin {pin} is already used by {owners}; give each part a pin of its own.",
                    pin=pin,
                    owners=owners[pin],
                ),
                name,
            )
    if missing := [face for face in FACES if face not in cube.chain]:
        yield Mistake(
            Text("name each face once; missing: {missing}.", missing=", ".join(missing)), "cube.chain"
        )
    if cube.supply_amps < (least := round(2 * cube.led_count * _DARK_LED_AMPS, 2)):
        yield Mistake(
            Text(
                "{led_count} LEDs need at least {least} to show anything.",
                led_count=cube.led_count,
                least=least,
            ),
            "cube.supply_amps",
        )


def rewired(old: Wiring, new: Wiring) -> list[str]:
    """The changed keys that say how the prop is built, and so must not change under a team's hands."""
    return [
        f"{part}.{name}"
        for part, before in vars(old).items()
        for name, value in vars(before).items()
        if name not in _LOOK_AND_SOUND and value != getattr(getattr(new, part), name)
    ]
