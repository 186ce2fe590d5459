"""The prop's looks as JSON, for PropView in prop.js."""

from typing import Any

from colocube_firmware.config import Config
from colocube_firmware.model.events import plain
from colocube_firmware.render.reading import read_cube
from colocube_hardware.digits import Digits, read
from colocube_hardware.layout import PICTURE_BYTES, SIDES, SIZE, offset

_TOP = offset(SIDES[0], 0, 0)


def mirror(picture: bytes, digits: Digits, config: Config) -> dict[str, Any]:
    shown = {
        "segments": list(digits.segments),
        "colon": digits.colon,
        "dots": digits.dots,
        "text": read(digits),
    }
    return {**cube_mirror(picture, config), "digits": shown}


def cube_mirror(picture: bytes, config: Config) -> dict[str, Any]:
    if config.cube.body == "budget":
        picture = (
            _lit_by_strip(picture) if config.cube.strip_length else picture[:_TOP].ljust(PICTURE_BYTES, b"\0")
        )
    return {"body": config.cube.body, "pixels": picture.hex(), "cube": plain(read_cube(picture))}


def _lit_by_strip(picture: bytes) -> bytes:
    """The strip shows each side's bottom row, and lights all that is above it."""
    rows = (picture[offset(side, SIZE - 1, 0) : offset(side, SIZE, 0)] for side in SIDES)
    return picture[:_TOP] + b"".join(row * SIZE for row in rows)
