"""Decolored on the LEDs: an arrow for its facing, and the two numbers that give the start cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from colocube_engine import Color, Cube, Rules
from colocube_engine.modules.decolored import FACINGS, Decolored
from colocube_engine.rules import MAX_MODULES
from colocube_firmware.kits.kit import Pictures, Showing, View
from colocube_firmware.kits.parts.marks import CORNER, NO_MARKS, Marks, OwnMarks, cube_picture
from colocube_firmware.kits.parts.notices import with_notice, with_notices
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
    tens, ones = divmod(minutes, 10)
    return _pair(SMALL[str(tens)], SMALL[str(ones)]), _pair(_TIMES, SMALL[str(modules)])


def _pair(left: str, right: str) -> Layer:
    return ink(stencil(left, 1, 0) | stencil(right, 1, 4), AMBER)


def picture(cube: Cube, facing: str, look: Look, marks: Marks = NO_MARKS) -> bytes:
    return cube_picture(cube, look, marks._replace(own=Arrow(facing)))


def noticed(plain: bytes, rules: Rules, look: Look) -> list[bytes]:
    """The picture as it shows the minutes, and as it shows the modules."""
    return [with_notice(plain, notice, look) for notice in notices(rules)]


def _draw(game: Decolored, showing: Showing) -> View:
    plain = picture(game.cube, game.walker.facing, showing.look, showing.marks)
    return with_notices(plain, notices(showing.rules), showing)


def _gallery(look: Look) -> Iterator[tuple[str, bytes]]:
    for place, (color, facing) in enumerate(product(Color, FACINGS)):
        cube = Cube(color, place % 10)
        yield f"cube {cube}, facing {facing}", picture(cube, facing, look, Marks(strikes=place % 3))
    brightest = Rules(88 * 60, modules=(Decolored.name,) * MAX_MODULES)
    for cube in (Cube(color, 8) for color in Color):
        minutes, modules = noticed(picture(cube, "back", look), brightest, look)
        yield f"cube {cube}, the minutes", minutes
        yield f"cube {cube}, the modules", modules


PICTURES = Pictures(_draw, _gallery)
