"""Decolored on the LEDs: an arrow for its facing, and the two numbers that give the start cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from colocube_engine import Color, Cube, Rules
from colocube_engine.modules.decolored import FACINGS, Decolored
from colocube_engine.rules import MAX_MODULES
from colocube_firmware.kits.kit import Pictures, Showing, View
from colocube_firmware.kits.parts.marks import CORNER, Marks, OwnMarks, cube_picture
from colocube_firmware.kits.parts.notices import with_notices
from colocube_firmware.render.canvas import AMBER, OFF, Layer, Look, ink, paint, stencil
from colocube_firmware.render.glyphs import SMALL

# The top's far edge is the cube's back, so the arrow points the way that the cube faces.
_ARROWS = {
    "back": "... .#. ###",
    "right": "#.. ##. #..",
    "front": "... ### .#.",
    "left": ".#. ##. .#.",
}
_TIMES = "... #.# .#. #.# ..."


@dataclass(frozen=True)
class Arrow(OwnMarks):
    facing: str
    underline = False  # the number means nothing

    def on_top(self, top: Layer, look: Look) -> Layer:
        return paint(paint(top, CORNER, OFF), stencil(_ARROWS[self.facing], 5, 0), AMBER)


def notices(rules: Rules) -> tuple[Layer, Layer]:
    """The minutes always have two digits and the modules a times sign, so neither passes for the other."""
    modules, minutes = Decolored.reckoned_from(rules)
    tens, ones = f"{minutes:02}"
    return _pair(SMALL[tens], SMALL[ones]), _pair(_TIMES, SMALL[str(modules)])


def _pair(left: str, right: str) -> Layer:
    return ink(stencil(left, 1, 0) | stencil(right, 1, 4), AMBER)


def _draw(game: Decolored, showing: Showing) -> View:
    picture = cube_picture(game.cube, showing.look, showing.marks._replace(own=Arrow(game.walker.facing)))
    return with_notices(picture, notices(showing.rules), showing)


def _gallery(look: Look) -> Iterator[tuple[str, bytes]]:
    for place, (color, facing) in enumerate(product(Color, FACINGS)):
        cube = Cube(color, place % 10)
        yield f"cube {cube}, facing {facing}", cube_picture(cube, look, Marks(place % 3, own=Arrow(facing)))
    brightest = Rules(88 * 60, modules=(Decolored.name,) * MAX_MODULES)
    for color, (place, notice) in product(Color, enumerate(notices(brightest))):
        cube = Cube(color, 8)
        picture = cube_picture(cube, look, Marks(own=Arrow("back")))
        # On the budget cube, the picture has its turns first.
        showing = Showing(brightest, look, Marks(), seconds=0.0 if look.sides else 5.0)
        yield f"cube {cube}, Decolored's notice {place}", with_notices(picture, [notice], showing).picture


PICTURES = Pictures(_draw, _gallery)
