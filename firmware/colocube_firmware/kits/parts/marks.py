"""A cube on the LEDs, with the run's marks and the module's own."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from colocube_engine import Color, Cube
from colocube_firmware.render.canvas import (
    AMBER,
    BOTTOM_ROW,
    FAULT,
    OFF,
    PALETTE,
    WHITE,
    Layer,
    Look,
    Rgb,
    all_round,
    assemble,
    box,
    dim,
    ink,
    paint,
    stencil,
)
from colocube_firmware.render.cubes import WASH, lit_letter, side_face, top_face
from colocube_hardware.layout import SIZE

PLAYER: Rgb = (0, 170, 255)
CORNER = box(5, 0, 3, 4)
"""The top's lower left, which is the module's own."""
_MOST_STRIKES = 3
_MOST_STEPS = 3


class OwnMarks(ABC):
    """A frozen dataclass, since pictures are cached by it."""

    underline: ClassVar[bool] = True
    """Whether a 6 or a 9 has its line, which takes the corner's top row."""

    def body(self, top: Layer, cube: Cube, look: Look) -> Layer:
        """The top's colour, before any mark is on it."""
        return top

    @abstractmethod
    def on_top(self, top: Layer, look: Look) -> Layer: ...

    def on_sides(self, look: Look) -> tuple[Layer, Layer] | None:
        """Drawings for the right and the left, on a cube that has panels there."""
        return None


class Marks(NamedTuple):
    strikes: int = 0
    paused: bool = False
    fault: bool = False
    own: OwnMarks | None = None
    counted: bool = False
    """Whether the front's bottom row counts the modules. Its letter then stands clear of them."""


NO_MARKS = Marks()
RUN_MARKS = {
    "1 strike": Marks(strikes=1),
    "2 strikes": Marks(strikes=2),
    "3 strikes": Marks(strikes=3),
    "paused": Marks(paused=True),
    "fault": Marks(fault=True),
}


@dataclass(frozen=True)
class Progress(OwnMarks):
    """Right answers in a row, and a bar while a round is being judged."""

    right: int
    needed: int
    judging: bool = False

    def on_top(self, top: Layer, look: Look) -> Layer:
        right, needed = min(self.right, _MOST_STEPS), min(self.needed, _MOST_STEPS)
        top = paint(paint(top, CORNER, OFF), box(7, 0, 1, needed), PALETTE[Color.BLACK])
        top = paint(top, box(7, 0, 1, right), PLAYER)
        return paint(top, box(6, 0, 1, _MOST_STEPS), WHITE) if self.judging else top


@lru_cache(maxsize=32)  # every turn of the loop asks again
def cube_picture(cube: Cube, look: Look, marks: Marks = NO_MARKS) -> bytes:
    color = cube.color
    underline = not marks.paused and (marks.own is None or marks.own.underline)
    top = top_face(cube, look, lambda top: _marked(top, cube, marks, look), underline)
    side = side_face(color, look.letters)
    front = lit_letter(color) if marks.counted and look.letters else side
    if marks.paused and not look.sides:
        return all_round(top, paint(side, stencil("##....##", SIZE - 1), dim(PALETTE[color], WASH)))
    if marks.paused:
        bars = _inset(color, ink(stencil("##..## " * 5, 1, 1), AMBER))
        return assemble(top, front, bars, side, bars)
    if look.sides and marks.own and (drawings := marks.own.on_sides(look)):
        right, left = (_inset(color, drawing) for drawing in drawings)
        return assemble(top, front, right, side, left)
    return assemble(top, front, side, side, side)


def _inset(color: Color, drawing: Layer) -> Layer:
    """A side given over to a drawing keeps the cube's colour in its bottom row."""
    return paint(drawing, BOTTOM_ROW, PALETTE[color])


def _marked(top: Layer, cube: Cube, marks: Marks, look: Look) -> Layer:
    """Each mark clears its ground first: a red strike has to show on a red cube."""
    if marks.own:
        top = marks.own.body(top, cube, look)
    if marks.strikes > 0:
        count = min(marks.strikes, _MOST_STRIKES)
        if look.crowded:
            ground, pips = box(0, 5, 2, 3), box(0, SIZE - count, 1, count)
        else:
            ground, pips = box(0, 4, 2 * count, 4), stencil("## .. " * count, 0, 6)
        top = paint(paint(top, ground, OFF), pips, PALETTE[Color.RED])
    if marks.own:
        top = marks.own.on_top(top, look)
    if marks.paused:
        top = paint(paint(top, CORNER, OFF), stencil("#.# #.# #.#", 5, 0), AMBER)
    if marks.fault:
        top = paint(top, box(2, 5) if look.crowded else box(5, 7), FAULT)
    return top
