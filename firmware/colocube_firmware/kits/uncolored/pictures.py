"""Uncolored Cube on the LEDs: the cube alone, as in the original, or with aids."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from colocube_engine import CUBES, Color, Game
from colocube_firmware.kits.kit import Pictures, Showing, View
from colocube_firmware.kits.parts.marks import CORNER, PLAYER, RUN_MARKS, Marks, OwnMarks, cube_picture
from colocube_firmware.render.canvas import OFF, PALETTE, WHITE, Layer, Look, Rgb, box, ink, paint, stencil
from colocube_firmware.render.cubes import letter_ink
from colocube_firmware.render.glyphs import SIDE_LETTERS, SMALL

# Orange stays apart from the player's sky blue in the common kinds of colour blindness.
_OPPONENT: Rgb = (255, 120, 0)
_MOST_WINS = 2


@dataclass(frozen=True)
class Aids(OwnMarks):
    whose: Literal["player", "opponent"]
    player_wins: int
    opponent_wins: int
    discard: Color | None

    def on_top(self, top: Layer, look: Look) -> Layer:
        top = paint(top, CORNER | (box(1, 5, 1, 3) if look.crowded else box(5, 5, 3, 3)), OFF)
        rows = ((6, "player", self.player_wins, PLAYER), (7, "opponent", self.opponent_wins, _OPPONENT))
        for row, who, wins, rgb in rows:
            if who == self.whose:
                top = paint(top, box(row, 0), WHITE)
            top = paint(top, box(row, 1, 1, min(wins, _MOST_WINS)), rgb)
        if self.discard is None:
            return top
        return paint(top, box(1, 6, 1, 2) if look.crowded else box(6, 6, 2, 2), PALETTE[self.discard])

    def on_sides(self, look: Look) -> tuple[Layer, Layer]:
        player = ink(stencil(SMALL[str(min(self.player_wins, 9))], 0, 0), PLAYER)
        opponent = ink(stencil(SMALL[str(min(self.opponent_wins, 9))], 0, 5), _OPPONENT)
        whose = ink(box(5, 0 if self.whose == "player" else 5, 1, 3), WHITE)
        return player | opponent | whose, _pile(self.discard, look.letters)


MARKS = RUN_MARKS | {
    "first aids": Marks(own=Aids("opponent", 0, 0, None)),
    "later aids": Marks(own=Aids("player", 2, 1, Color.GREEN)),
    "busy aids": Marks(strikes=2, fault=True, own=Aids("opponent", 1, 2, Color.WHITE)),
    "every mark": Marks(strikes=3, paused=True, fault=True, own=Aids("player", 2, 2, Color.BLACK)),
}


def _pile(discard: Color | None, letters: bool) -> Layer:
    if discard is None:
        return ink(box(3, 2, 1, 4), PALETTE[Color.BLACK])
    if letters:
        return ink(stencil(SIDE_LETTERS[discard], 0, 1), letter_ink(discard))
    hollow = box(2, 3, 2, 2) if discard is Color.BLACK else 0
    return ink(box(1, 2, 4, 4) ^ hollow, PALETTE[discard])


def _draw(game: Game, showing: Showing) -> View:
    marks = showing.marks
    if showing.aids:
        aids = Aids(
            "player" if game.player else "opponent", game.player_wins, game.opponent_wins, game.discard
        )
        marks = marks._replace(own=aids)
    return View(cube_picture(game.cube, showing.look, marks))


def _gallery(look: Look) -> Iterator[tuple[str, bytes]]:
    for cube in CUBES:
        yield f"cube {cube}", cube_picture(cube, look)
        for name, marks in MARKS.items():
            yield f"cube {cube}, {name}", cube_picture(cube, look, marks)


PICTURES = Pictures(_draw, _gallery)
