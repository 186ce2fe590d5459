"""The build guide's optional wiring, and what a solve gives, as the first visit shows them."""

from typing import Any, NamedTuple

from colocube_firmware.config import Config


class Wire(NamedTuple):
    section: str
    key: str
    gpio: int
    signal: int
    """Its place on the Pi's header, as is `ground`."""
    ground: int


GUIDE = {
    "lock": Wire("lock", "pin", 22, 15, 14),
    "wake": Wire("inputs", "wake", 5, 29, 30),
    "reset": Wire("inputs", "reset", 6, 31, 25),
}


def guide(config: Config) -> dict[str, Any]:
    return {
        name: {
            "pins": {"control": wire.signal, "ground": wire.ground},
            "settings": {wire.section: {wire.key: wire.gpio}},
            "in_use": getattr(getattr(config, wire.section), wire.key) == wire.gpio,
        }
        for name, wire in GUIDE.items()
    }


def reward(config: Config) -> dict[str, Any]:
    lock, prop = config.lock, config.prop
    return {
        "box": lock.pin is not None,
        "pulse": lock.pulse if lock.mode == "pulse" else None,
        "code": config.theme.reveal,
        "resets_after": prop.resets_after,
    }
