"""WCAG 2.3.1's flash count, face by face. It shares no code or method with the guard that it checks."""

from bisect import bisect_left
from functools import lru_cache

from colocube_hardware.layout import FACE_PIXELS, FACES

LINEAR = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (n / 255 for n in range(256))]
LUMINANCE_STEP = 0.1
RED_STEP = 20 / 320


def worst_flashes_per_second(frames: list[tuple[float, bytes]]) -> float:
    """The most pairs of opposing changes that any face makes within a second. A lone change is a half.

    Stricter than the guideline: it takes no exemption for small areas, for changes between two bright
    states or for reds that are not quite saturated.
    """
    times = [time for time, _ in frames]
    worst = 0
    for face in range(len(FACES)):
        size = FACE_PIXELS * 3
        measures = [measure(picture[face * size : (face + 1) * size]) for _, picture in frames]
        for which, step in enumerate((LUMINANCE_STEP, RED_STEP)):
            turns = list(transitions(times, [each[which] for each in measures], step))
            for first, time in enumerate(turns):
                worst = max(worst, bisect_left(turns, time + 1 - 1e-9) - first)
    return worst / 2


@lru_cache(maxsize=4096)
def measure(face):
    red, green, blue = (
        sum(LINEAR[level] for level in face[channel::3]) / FACE_PIXELS for channel in range(3)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue, max(0.0, red - green - blue)


def transitions(times, values, step):
    """The times at which the value has come a whole step back from its last peak or valley."""
    direction, valley, peak = 0, float("inf"), float("-inf")
    for time, value in zip(times, values, strict=True):
        valley, peak = min(valley, value), max(peak, value)
        if direction <= 0 and value - valley >= step:
            direction, peak = 1, value
            yield time
        elif direction >= 0 and peak - value >= step:
            direction, valley = -1, value
            yield time
