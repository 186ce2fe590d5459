"""Varicolored Cube on the LEDs: five lights in a U, a lamp for the stage, and the serial number."""

from collections.abc import Iterator
from dataclasses import dataclass

from colocube_engine import Color, Cube, Rules
from colocube_engine.modules.varicolored import QUESTION_CUBES, QUESTIONS, Stage, Varicolored
from colocube_firmware.kits.kit import Pictures, Showing, View
from colocube_firmware.kits.parts.marks import CORNER, NO_MARKS, PLAYER, Marks, OwnMarks, cube_picture
from colocube_firmware.kits.parts.notices import EACH_SECONDS, with_notices
from colocube_firmware.render.canvas import (
    AMBER,
    OFF,
    PALETTE,
    WHITE,
    Layer,
    Look,
    box,
    dim,
    ink,
    paint,
    stencil,
)
from colocube_firmware.render.glyphs import LARGE

# Clear of the line under a 6 or a 9, and of the budget cube's wide letters.
_U = ((6, 0), (7, 0), (7, 1), (7, 2), (6, 2))
_LAMPS: dict[Stage, str] = {"subject": "", "question": ".#", "accepted": "## ##"}
_EMBLEMS: dict[Stage, str] = {
    "subject": "...... ..##.. .####. ###### .####. ..##..",
    "question": ".####. ##..## ...##. ..##.. ...... ..##..",
    "accepted": "..##.. ..##.. ..##.. ..##.. ...... ..##..",
}
_WAITING = PALETTE[Color.BLACK]
_GREY = dim(WHITE, 0.7)


@dataclass(frozen=True)
class Lights(OwnMarks):
    stage: Stage
    answers: int

    def body(self, top: Layer, cube: Cube, look: Look) -> Layer:
        """White stands back from the number and the lamp, which are white too."""
        if cube.color is not Color.WHITE:
            return top
        if look.crowded:
            return paint(top, box(0, 0, 5, 6), OFF)
        patch = box(0, 5, 4, 3) if cube.number < 10 else box(0, 7, 4, 1)
        return ink(patch | box(6, 4, 2, 1), _GREY)

    def on_top(self, top: Layer, look: Look) -> Layer:
        top = paint(top, CORNER | (box(1, 5, 2, 3) if look.crowded else box(5, 5, 3, 3)), OFF)
        for place, light in enumerate(_U):
            top = paint(top, box(*light), PLAYER if place < self.answers else _WAITING)
        return paint(top, stencil(_LAMPS[self.stage], 1 if look.crowded else 6, 6), WHITE)

    def on_sides(self, look: Look) -> tuple[Layer, Layer]:
        emblem = ink(stencil(_EMBLEMS[self.stage], 0, 1), WHITE)
        return emblem, emblem


def serial_notices(serial: str) -> list[Layer]:
    """A character each, beside a scale that gives its place. Digits are amber, so that an 8 is no B."""
    scale = ink(box(0, 7, len(serial), 1), _WAITING)
    return [
        ink(stencil(LARGE[character], 0, 1), AMBER if character.isdigit() else WHITE)
        | paint(scale, box(0, 7, place + 1, 1), PLAYER)
        for place, character in enumerate(serial)
    ]


def picture(cube: Cube, lights: Lights, look: Look, marks: Marks = NO_MARKS) -> bytes:
    return cube_picture(cube, look, marks._replace(own=lights))


def _draw(game: Varicolored, showing: Showing) -> View:
    cube = picture(game.cube, Lights(game.stage, game.answers), showing.look, showing.marks)
    # Whether or not the question fits, or the serial number would tell.
    asked = game.question and QUESTIONS[game.question.number].needs_serial
    return with_notices(cube, serial_notices(game.serial) if asked else (), showing)


def _gallery(look: Look) -> Iterator[tuple[str, bytes]]:
    for cube in QUESTION_CUBES:
        yield f"cube {cube}, a question", picture(cube, Lights("question", 0), look)
        yield f"cube {cube}, accepted", picture(cube, Lights("accepted", 4), look, Marks(strikes=2))
    for color in Color:
        yield f"cube {color.letter}8, the subject", picture(Cube(color, 8), Lights("subject", 2), look)
    game = Varicolored(Cube(Color.RED, 1), "8B0WM1", 12, Cube(Color.WHITE, 9))
    for turn in range(10):
        shown = _draw(game, Showing(Rules(), look, NO_MARKS, seconds=turn * EACH_SECONDS)).picture
        on_top = "cube W9, " if look.sides or turn < 4 else ""
        yield f"{on_top}serial number, turn {turn}", shown


PICTURES = Pictures(_draw, _gallery)
