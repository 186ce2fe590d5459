"""The pictures that belong to no game, for whatever has to check them all."""

from collections.abc import Callable, Iterator
from functools import partial

from colocube_engine import Color
from colocube_firmware.render import patterns
from colocube_firmware.render.attract import LOOP_SECONDS, attract
from colocube_firmware.render.canvas import PALETTE, WHITE, Look
from colocube_firmware.render.cues import Cue, twin
from colocube_firmware.render.glyphs import LARGE
from colocube_firmware.render.idle_looks import LOOKS, idle_look
from colocube_firmware.render.signs import fill_picture, idle_picture, orientation_picture, sign_picture
from colocube_hardware.layout import FACES

Frames = list[tuple[float, bytes]]
"""Each is an elapsed time and a picture."""


def stills(look: Look) -> Iterator[tuple[str, bytes]]:
    yield "idle", idle_picture(look)
    yield "idle, fault", idle_picture(look, fault=True)
    for face in FACES:
        yield f"orientation {face}", orientation_picture(face)
    yield "lining up, shapes", patterns.shapes(FACES)
    yield "lining up, edge", patterns.edge("top")
    yield "lining up, rows", patterns.rows("top")
    yield "lining up, stripes", patterns.stripes("top")
    yield "lining up, proof", patterns.proof(FACES)
    for color in Color:
        yield f"fill {color.name.lower()}", fill_picture(PALETTE[color])
        for text in (*filter(str.strip, LARGE), "10", "88", "E1"):
            yield f"sign {text} in {color.name.lower()}", sign_picture(text, color, look)


def animations(look: Look) -> Iterator[tuple[str, Frames]]:
    yield "attract", frames(partial(attract, look=look))
    for name in LOOKS:
        for rgb in (WHITE, PALETTE[Color.RED]):
            yield f"{name} in {rgb}", frames(partial(idle_look, name, rgb=rgb))
    yield "wake", frames(partial(twin, Cue.WAKE, picture=idle_picture(look), look=look))


def frames(draw: Callable[[float], tuple[bytes, float | None]]) -> Frames:
    shown: Frames = []
    elapsed: float | None = 0.0
    while elapsed is not None and elapsed <= LOOP_SECONDS:
        picture, following = draw(elapsed)
        shown.append((elapsed, picture))
        elapsed = following
    return shown
