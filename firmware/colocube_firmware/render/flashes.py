"""The flash limit: no face flashes more than three times a second (WCAG 2.3.1).

A flash is a pair of opposing changes, of a tenth of full luminance or a sixteenth of saturated red. The
guard cuts time into spells, during each of which no face's red, green, blue or redness ranges as far as
either figure. A spell can then complete only one such change. At most five spells begin in any second,
so a second touches six: three flashes. Spells are shared by all faces and watch blue as closely as
green, because the current limiter passes a change on one face on to the others.
"""

from collections import deque
from functools import lru_cache
from operator import sub

from colocube_hardware.layout import DARK, FACE_PIXELS, SIZE

_SPELLS = 5
# A little over a second, since frames don't all take equally long to reach the LEDs.
_WINDOW = 1.03
_STEADY = int(0.055 * 255 * FACE_PIXELS)
_FACE_BYTES = 3 * FACE_PIXELS
_LINEAR = bytes(round(255 * (level / 255) ** 2.2) for level in range(256))


class FlashGuard:
    def __init__(self) -> None:
        # The brightness that goes with the picture last returned.
        self.brightness = 1.0
        self._shown = DARK
        self._least = self._most = _light(DARK)
        self._spell_ends: deque[float] = deque(maxlen=_SPELLS)

    def admit(self, picture: bytes, now: float, brightness: float = 1.0) -> tuple[bytes, float | None]:
        """What may be shown now and, if that is still the previous picture, when to offer this one again."""
        same_brightness = brightness == self.brightness
        if same_brightness and picture == self._shown:
            return picture, None
        light = _light(picture)
        if same_brightness and self._is_steady(light):
            self._least = list(map(min, light, self._least))
            self._most = list(map(max, light, self._most))
        elif len(self._spell_ends) == _SPELLS and now + 1e-6 < self._spell_ends[0] + _WINDOW:
            return self._shown, self._spell_ends[0] + _WINDOW
        else:
            self._spell_ends.append(now)
            self._least = self._most = light
        self._shown, self.brightness = picture, brightness
        return picture, None

    def _is_steady(self, light: list[int]) -> bool:
        spread: int = max(*map(sub, light, self._least), *map(sub, self._most, light))
        return spread <= _STEADY


def _light(picture: bytes) -> list[int]:
    """On the budget body the strip is all there is of a side, so a side's bottom row counts as a face."""
    light = list(_glow(picture[:_FACE_BYTES]))
    for end in range(2 * _FACE_BYTES, len(picture) + 1, _FACE_BYTES):
        light += _glow(picture[end - _FACE_BYTES : end]) + _glow(picture[end - 3 * SIZE : end])
    return light


@lru_cache(maxsize=128)  # the sides are mostly alike, and seldom new
def _glow(area: bytes) -> tuple[int, int, int, int]:
    """Its red, green, blue and redness, in linear light, as if it were a whole face."""
    linear, weight = area.translate(_LINEAR), _FACE_BYTES // len(area)
    red, green, blue = (sum(linear[channel::3]) * weight for channel in range(3))
    return red, green, blue, max(0, red - green - blue)
