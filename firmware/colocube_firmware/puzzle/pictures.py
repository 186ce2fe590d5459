"""What the cube shows of a run: a cube with its marks, and the two results."""

from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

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
    on_every_face,
    paint,
    stencil,
)
from colocube_firmware.render.cubes import WASH, letter_ink, side_face, top_face
from colocube_firmware.render.glyphs import FROWN, SIDE_LETTERS, SMALL
from colocube_firmware.render.signs import fill_picture
from colocube_hardware.layout import SIZE


class Aids(NamedTuple):
    whose: Literal["player", "opponent"]
    player_wins: int
    opponent_wins: int
    discard: Color | None


class Progress(NamedTuple):
    """In a level with a code book."""

    right: int
    needed: int
    judging: bool = False


class Marks(NamedTuple):
    strikes: int = 0
    paused: bool = False
    fault: bool = False
    aids: Aids | None = None
    progress: Progress | None = None


NO_MARKS = Marks()

_RED = PALETTE[Color.RED]
# Sky blue and orange stay apart in the common kinds of colour blindness.
_PLAYER: Rgb = (0, 170, 255)
_OPPONENT: Rgb = (255, 120, 0)
_MOST_STRIKES = 3
_MOST_WINS = 2
_MOST_STEPS = 3
_PADLOCK = "..##.. .#..#. .#..#. ###### ##..## ######"


@lru_cache(maxsize=32)  # every turn of the loop asks again
def cube_picture(cube: Cube, look: Look, marks: Marks = NO_MARKS) -> bytes:
    color = cube.color
    top = top_face(cube, look, lambda top: _marked(top, marks, look.crowded), underline=not marks.paused)
    side = side_face(color, look.letters)
    if marks.paused and not look.sides:
        return all_round(top, paint(side, stencil("##....##", SIZE - 1), dim(PALETTE[color], WASH)))
    if marks.paused:
        bars = _inset(color, ink(stencil("##..## " * 5, 1, 1), AMBER))
        return assemble(top, side, bars, side, bars)
    if look.sides and marks.aids:
        score, pile = _score(marks.aids), _pile(marks.aids.discard, look.letters)
        return assemble(top, side, _inset(color, score), side, _inset(color, pile))
    return all_round(top, side)


def _inset(color: Color, drawing: Layer) -> Layer:
    """A side given over to a drawing keeps the cube's colour in its bottom row."""
    return paint(drawing, BOTTOM_ROW, PALETTE[color])


def _marked(top: Layer, marks: Marks, crowded: bool) -> Layer:
    """Each mark clears its ground first: a red strike has to show on a red cube."""
    if marks.strikes > 0:
        count = min(marks.strikes, _MOST_STRIKES)
        if crowded:
            ground, pips = box(0, 5, 2, 3), box(0, SIZE - count, 1, count)
        else:
            ground, pips = box(0, 4, 2 * count, 4), stencil("## .. " * count, 0, 6)
        top = paint(paint(top, ground, OFF), pips, _RED)
    if marks.aids:
        top = _aided(top, marks.aids, crowded)
    if marks.progress:
        top = _with_progress(top, marks.progress)
    if marks.paused:
        top = paint(paint(top, box(5, 0, 3, 4), OFF), stencil("#.# #.# #.#", 5, 0), AMBER)
    if marks.fault:
        top = paint(top, box(2, 5) if crowded else box(5, 7), FAULT)
    return top


def _with_progress(top: Layer, progress: Progress) -> Layer:
    right, needed = min(progress.right, _MOST_STEPS), min(progress.needed, _MOST_STEPS)
    top = paint(paint(top, box(5, 0, 3, 4), OFF), box(7, 0, 1, needed), PALETTE[Color.BLACK])
    top = paint(top, box(7, 0, 1, right), _PLAYER)
    return paint(top, box(6, 0, 1, _MOST_STEPS), WHITE) if progress.judging else top


def _aided(top: Layer, aids: Aids, crowded: bool) -> Layer:
    top = paint(top, box(5, 0, 3, 4) | (box(1, 5, 1, 3) if crowded else box(5, 5, 3, 3)), OFF)
    rows = ((6, "player", aids.player_wins, _PLAYER), (7, "opponent", aids.opponent_wins, _OPPONENT))
    for row, who, wins, rgb in rows:
        if who == aids.whose:
            top = paint(top, box(row, 0), WHITE)
        top = paint(top, box(row, 1, 1, min(wins, _MOST_WINS)), rgb)
    if aids.discard is None:
        return top
    return paint(top, box(1, 6, 1, 2) if crowded else box(6, 6, 2, 2), PALETTE[aids.discard])


def _score(aids: Aids) -> Layer:
    player = ink(stencil(SMALL[str(min(aids.player_wins, 9))], 0, 0), _PLAYER)
    opponent = ink(stencil(SMALL[str(min(aids.opponent_wins, 9))], 0, 5), _OPPONENT)
    return player | opponent | ink(box(5, 0 if aids.whose == "player" else 5, 1, 3), WHITE)


def _pile(discard: Color | None, letters: bool) -> Layer:
    if discard is None:
        return ink(box(3, 2, 1, 4), PALETTE[Color.BLACK])
    if letters:
        return ink(stencil(SIDE_LETTERS[discard], 0, 1), letter_ink(discard))
    hollow = box(2, 3, 2, 2) if discard is Color.BLACK else 0
    return ink(box(1, 2, 4, 4) ^ hollow, PALETTE[discard])


def lockout_picture(left: int, whole: int, look: Look) -> bytes:
    """A padlock and the seconds that are left, by turns, over a bar that runs down."""
    text = f"{left:02}" if left < 100 else f"{ceil(left / 60)}M"
    if left % 4 in (0, 3) or len(text) > 2:
        shape = stencil(_PADLOCK, 0, 1)
    else:
        shape = stencil(SMALL[text[0]], 1, 0) | stencil(SMALL[text[1]], 1, 4)
    bar = box(SIZE - 1, 0, 1, ceil(SIZE * left / max(whole, left)))
    return on_every_face(ink(shape, AMBER) | ink(bar, dim(WHITE, 0.6)), dim(AMBER, 0.5), look)


def solved_picture(look: Look) -> bytes:
    """The same on both bodies."""
    return fill_picture(PALETTE[Color.GREEN])


def failed_picture(look: Look) -> bytes:
    return on_every_face(ink(stencil(FROWN), _RED), dim(_RED, 0.4), look)
