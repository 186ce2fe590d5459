"""Which pixel of the picture each LED of the chain shows."""

from collections.abc import Sequence
from functools import cache

from .layout import PICTURE_BYTES, SIDES, SIZE, Face, offset
from .wiring import CubeSpec

RING = len(SIDES) * SIZE


def chain_pixels(spec: CubeSpec) -> list[int]:
    """Pixel numbers (a picture offset divided by three), from the first LED to the last."""
    serpentine, mirrored = (
        flags if isinstance(flags, Sequence) else [flags] * len(spec.chain)
        for flags in (spec.serpentine, spec.mirrored)
    )
    panels = {
        face: _panel(face, turn, zigzag, mirror)
        for face, turn, zigzag, mirror in zip(spec.chain, spec.rotation, serpentine, mirrored, strict=True)
    }
    if spec.body == "panels":
        return [pixel for panel in panels.values() for pixel in panel]
    length = spec.strip_length
    strip = [_ring_pixel(stretch(led, length, RING)) for led in range(length)]
    return (panels.get("top") or _panel("top", 0, serpentine[0], mirrored[0])) + strip


def as_seen(picture: bytes, sent_as: CubeSpec, wired_as: CubeSpec) -> bytes:
    """What a cube wired one way shows of a picture sent for another. Both have the same kind of LED."""
    channels = ["RGB".index(sent_as.pixel_order[wired_as.pixel_order.index(name)]) for name in "RGB"]
    sources = dict(zip(chain_pixels(wired_as), chain_pixels(sent_as), strict=False))
    seen = bytearray(PICTURE_BYTES)
    for shown, sent in enumerate(channels):
        for lit, source in sources.items():
            seen[3 * lit + shown] = picture[3 * source + sent]
    return bytes(seen)


def stretch(index: int, length: int, onto: int) -> int:
    """The place in a row of `onto` that lies under the middle of this place in a row of `length`."""
    return (2 * index + 1) * onto // (2 * length)


@cache
def _panel(name: str, degrees: int, serpentine: bool, mirrored: bool) -> list[int]:
    face: Face = name  # type: ignore[assignment]
    pixels = []
    for led in range(SIZE * SIZE):
        row, col = divmod(led, SIZE)
        if mirrored != (serpentine and row % 2 == 1):
            col = SIZE - 1 - col
        for _ in range(degrees // 90 % 4):
            row, col = col, SIZE - 1 - row
        pixels.append(offset(face, row, col) // 3)
    return pixels


def _ring_pixel(place: int) -> int:
    side, col = divmod(place, SIZE)
    return offset(SIDES[side], SIZE - 1, col) // 3
