"""Discolored on the LEDs: an L for its two directions and, in the submission, a light for each answer due."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from colocube_engine import Cube
from colocube_engine.modules.discolored import FACINGS, HIDDEN, STRIPS, Discolored, Facing
from colocube_firmware.kits.kit import Pictures, Showing, View
from colocube_firmware.kits.parts.marks import CORNER, NO_MARKS, Marks, OwnMarks, cube_picture
from colocube_firmware.render.canvas import AMBER, OFF, WHITE, Layer, Look, box, ink, paint, stencil

# The top's far edge is the cube's back, so each bar lies on the side that it names.
_BARS = {"left": box(5, 0, 3, 1), "right": box(5, 2, 3, 1), "back": box(5, 0, 1, 3), "front": box(7, 0, 1, 3)}
_MAGNIFIER = ".###... #...#.. #...#.. #...#.. .####.. .....#. ......#"


@dataclass(frozen=True)
class Signs(OwnMarks):
    facing: Facing
    due: int = 0
    """The answers that the submission still wants. 0 while exploring."""
    underline = False  # there is no 9

    def on_top(self, top: Layer, look: Look) -> Layer:
        top = paint(paint(top, CORNER, OFF), _BARS[self.facing.along] | _BARS[self.facing.across], AMBER)
        if not self.due:
            return top
        top = paint(top, box(1, 4, 2, 4) if look.crowded else box(5, 5, 3, 3), OFF)
        for light in range(self.due):  # white, which no strip has and no strike is
            top = paint(top, box((1 if look.crowded else 6) + light // 3, 5 + light % 3), WHITE)
        return top

    def on_sides(self, look: Look) -> tuple[Layer, Layer]:
        lights = sum(box(1 + light // 3 * 3, light % 3 * 3, 2, 2) for light in range(self.due))
        emblem = ink(lights or stencil(_MAGNIFIER), WHITE)
        return emblem, emblem


def picture(game: Discolored, look: Look, marks: Marks = NO_MARKS) -> bytes:
    due = HIDDEN - len(game.answers) if game.submitting else 0
    return cube_picture(game.cube, look, marks._replace(own=Signs(game.facing, due)))


def _draw(game: Discolored, showing: Showing) -> View:
    return View(picture(game, showing.look, showing.marks))


def _gallery(look: Look) -> Iterator[tuple[str, bytes]]:
    for place, (color, number) in enumerate(product(STRIPS[1], range(1, HIDDEN + 1))):
        cube, facing = Cube(color, number), FACINGS[place % len(FACINGS)]
        for stage, due in (("exploring", 0), ("submitting", number)):
            yield (
                f"cube {cube}, {stage}",
                cube_picture(cube, look, Marks(place // 2 % 3, own=Signs(facing, due))),
            )


PICTURES = Pictures(_draw, _gallery)
