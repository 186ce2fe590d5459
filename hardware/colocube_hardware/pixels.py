"""From a picture to the bytes on the LED wire, and what those bytes draw. No I/O.

A picture holds a handful of colours, so the arithmetic is done once a colour.
"""

from collections import Counter
from functools import lru_cache
from math import inf
from operator import itemgetter, ne

from .chain import chain_pixels
from .layout import PICTURE_BYTES
from .wiring import CubeSpec

GAMMA = 2.2
DARK_LED_AMPS = 0.001
CHANNEL_AMPS = 0.020  # one colour of one LED, fully on

_AMPS_A_STEP = CHANNEL_AMPS / 255
_LINEAR = [255 * (value / 255) ** GAMMA for value in range(256)]
# A dim colour is lifted until its weakest channel is one step, but its strongest no further than this.
_HUE_STEPS = 4
_BLINK_LEDS = 15
# Rounding can leave a scaled frame just over the limit, so each further try backs off more.
_BACK_OFF = (1.0, 0.98, 0.9, 0.7, 0.5, 0.0, 0.0)


def amps(led_bytes: bytes, channels: int = 3) -> float:
    """The estimated draw. `channels` is 4 for RGBW LEDs."""
    return len(led_bytes) // channels * DARK_LED_AMPS + sum(led_bytes) * _AMPS_A_STEP


class Encoder:
    def __init__(self, spec: CubeSpec) -> None:
        self._led_colors = itemgetter(*(slice(3 * pixel, 3 * pixel + 3) for pixel in chain_pixels(spec)))
        # Blinks, emblems and the pictures under them keep coming back.
        self._frame = lru_cache(maxsize=128)(self._work_out_frame)
        self._in_wire_order = itemgetter(*("RGBW".index(channel) for channel in spec.pixel_order))
        self._has_white = "W" in spec.pixel_order
        self._dark = bytes(spec.led_count * len(spec.pixel_order))
        spare_amps = spec.supply_amps - spec.led_count * DARK_LED_AMPS
        self._last: tuple[bytes, float] = (b"", 0.0)
        self._scale = 0.0
        self._most_steps = max(0, int(spare_amps / _AMPS_A_STEP - 1e-6))

    def encode(self, picture: bytes, brightness: float) -> bytes:
        """Brightness scales the light, 0 to 1. A frame too hungry for the supply is dimmed as a whole."""
        if len(picture) != PICTURE_BYTES:
            raise ValueError(f"a picture is {PICTURE_BYTES} bytes, not {len(picture)}")
        if not brightness > 0:
            return self._dark
        (before, was), self._last = self._last, (picture := bytes(picture), brightness)
        # A blink must not brighten a dimmed cube, or the limiter would make a flash of it.
        blink = was == brightness > self._scale and self._leds_changed(before, picture) <= _BLINK_LEDS
        led_bytes, self._scale = self._frame(picture, self._scale if blink else min(brightness, 1.0))
        return led_bytes

    def _leds_changed(self, before: bytes, after: bytes) -> int:
        return sum(map(ne, self._led_colors(before), self._led_colors(after)))

    def _work_out_frame(self, picture: bytes, scale: float) -> tuple[bytes, float]:
        colors = self._led_colors(picture)
        palette, scale = self._palette(Counter(colors), scale)
        return b"".join(map(palette.__getitem__, colors)), scale

    def _palette(self, counts: Counter[bytes], scale: float) -> tuple[dict[bytes, bytes], float]:
        """With the scale that the supply allows."""
        for back_off in _BACK_OFF:
            palette = {color: self._led(color, scale) for color in counts}
            steps = sum(sum(palette[color]) * count for color, count in counts.items())
            if steps <= self._most_steps:
                return palette, scale
            scale *= back_off * self._most_steps / steps
        # Even the faintest true colours are too much. The supply comes first.
        return {
            color: bytes(level * self._most_steps // steps for level in led) for color, led in palette.items()
        }, scale

    def _led(self, color: bytes, scale: float) -> bytes:
        r, g, b = _LINEAR[color[0]], _LINEAR[color[1]], _LINEAR[color[2]]
        weakest = min(r or inf, g or inf, b or inf)
        if weakest * scale < 1:
            scale = max(scale, min(1 / weakest, _HUE_STEPS / max(r, g, b)))
        red = int(r * scale + 0.5) or r > 0
        green = int(g * scale + 0.5) or g > 0
        blue = int(b * scale + 0.5) or b > 0
        if self._has_white and red == green == blue:
            return bytes(self._in_wire_order((0, 0, 0, red)))
        return bytes(self._in_wire_order((red, green, blue, 0)))
