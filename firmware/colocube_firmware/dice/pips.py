"""The dice table's pictures. Players count from 0."""

from collections.abc import Sequence
from functools import cache

from colocube_engine import Color
from colocube_firmware.render.canvas import (
    AMBER,
    BOTTOM_ROW,
    PALETTE,
    WHITE,
    WHOLE,
    Layer,
    Look,
    Rgb,
    Stencil,
    all_round,
    assemble,
    box,
    dim,
    ink,
    paint,
    stencil,
)
from colocube_firmware.render.glyphs import LARGE, SMALL

PLAYER_COLORS = (Color.RED, Color.BLUE, Color.GREEN, Color.YELLOW, Color.MAGENTA, Color.CYAN)
# How long each frame of a tumble lasts. It slows down, as the rattle does.
TUMBLE = (0.06, 0.07, 0.08, 0.1, 0.13, 0.16, 0.2)

_PIPS = {
    1: "... .#. ...",
    2: "..# ... #..",
    3: "..# .#. #..",
    4: "#.# ... #.#",
    5: "#.# .#. #.#",
    6: "#.# #.# #.#",
}
# Every frame of a tumble has as much light as the last, so it can be quick without flashing.
_SPIN = ("#.. .#. ..#", ".#. .#. .#.", "..# .#. #..", "... ### ...")
_JOKER = "...##... ...##... ######## .######. ..####.. .######. .##..##. ........"
_CROWN = "........ #..##..# #..##..# ######## ######## .######. .######. ........"
_PAGE_MARKS = (0, box(3, 3), box(3, 3, 1, 2), stencil("## #.", 3, 3))

# Each die's top left corner: on the top, on the front and back, on the right and left. The sides keep
# their bottom row clear, since the flash guard takes it for a strip.
_SLOTS = (
    ((0, 0), (0, 5), (5, 0), (5, 5)),
    ((0, 0), (0, 5), (4, 0), (4, 5)),
    ((0, 0), (4, 0)),
)
_TO_A_FACE = len(_SLOTS[0])
_BODY = 0.35
_LYING = dim(WHITE, 0.25)


def pages(count: int, look: Look) -> list[slice]:
    """Which of that many dice show together. The joker, with none, has a page too."""
    if look.sides or count == 0:
        return [slice(0, count)]
    return [slice(first, first + _TO_A_FACE) for first in range(0, count, _TO_A_FACE)]


def dice_picture(faces: Sequence[int], player: int, look: Look, page: int = 0, lying: bool = False) -> bytes:
    """No faces is the joker. Dice that lie on the table are grey, so nobody takes them for a fresh roll."""
    body = _LYING if lying else dim(_rgb(player), _BODY)
    if not faces:
        return _around(paint(ink(WHOLE, body), stencil(_JOKER), WHITE), player, look)
    return _dice([_PIPS[face] for face in faces], WHITE, body, player, look, page)


def tumble_picture(count: int, frame: int, player: int, look: Look) -> bytes:
    """It knows nothing of the roll. Only dice at rest have white pips."""
    spins = [_SPIN[(frame + die) % len(_SPIN)] for die in range(max(count, 1))]
    return _dice(spins, _rgb(player), dim(_rgb(player), _BODY), player, look, 0, jolt=frame + 1)


def player_picture(player: int, look: Look, field: int | None = None) -> bytes:
    """The top shows the field in place of the player's number, if there is one of up to two digits."""
    if field is None or field > 99:
        return _around(ink(_number(player), _rgb(player)), player, look)
    shape = sum(stencil(SMALL[digit], 2, 4 * place) for place, digit in enumerate(f"{field:2}"))
    return _around(ink(shape, AMBER), player, look)


def winner_picture(player: int, look: Look) -> bytes:
    return _around(ink(stencil(_CROWN), _rgb(player)), player, look)


def _rgb(player: int) -> Rgb:
    return PALETTE[PLAYER_COLORS[player]]


def _number(player: int) -> Stencil:
    return stencil(LARGE[str(player + 1)], 0, 2)


def _small_number(player: int) -> Stencil:
    return stencil(SMALL[str(player + 1)], 1, 5)


def _side(player: int, look: Look) -> Layer:
    """A strip may be of any length, so it can show a colour and nothing more."""
    return ink(_number(player) if look.sides else BOTTOM_ROW, _rgb(player))


def _around(top: Layer, player: int, look: Look) -> bytes:
    return all_round(top, _side(player, look))


@cache
def _enlarged(art: str) -> Stencil:
    cells = ((row, col, cell) for row, line in enumerate(art.split()) for col, cell in enumerate(line))
    return sum(box(3 * row, 3 * col, 2, 2) for row, col, cell in cells if cell == "#")


def _dice(arts: list[str], pips: Rgb, body: Rgb, player: int, look: Look, page: int, jolt: int = 0) -> bytes:
    if len(arts) == 1:
        return _around(paint(ink(WHOLE, body), _enlarged(arts[0]), pips), player, look)
    spread = pages(len(arts), look)
    layers = [0] * len(_SLOTS)
    for die, art in enumerate(arts[spread[page]]):
        face, slot = divmod(die, _TO_A_FACE)
        row, col = _SLOTS[face][slot]
        if jolt and (jolt + die) % 3 == 0:
            col += -1 if col else 1
        layers[face] |= paint(ink(box(row, col, 3, 3), body), stencil(art, row, col), pips)
    top, front, right = layers
    if len(spread) > 1:
        top = paint(top, _PAGE_MARKS[page + 1], AMBER)
    side = _side(player, look)
    front, right = front or side, right | ink(_small_number(player), _rgb(player)) if right else side
    return assemble(top, front, right, front, right)
