"""What a module needs players to read off the prop, such as the serial number, with no press.

A notice is one face's drawing, and they take turns. A cube of panels shows them on its left and right
sides. The budget cube has only its top, so there they take turns with the picture once the team is thinking.
"""

from collections.abc import Sequence

from colocube_firmware.kits.kit import Showing, View
from colocube_firmware.render.canvas import FACE_BYTES, Layer, Look, assemble
from colocube_hardware.layout import SIZE, offset

EACH_SECONDS = 1.25
_PICTURE_TURNS = 4


def with_notices(picture: bytes, notices: Sequence[Layer], showing: Showing) -> View:
    if showing.marks.paused or not notices:
        return View(picture)
    turn = int(showing.seconds / EACH_SECONDS + 1e-6)
    plain_turns = 0 if showing.look.sides else _PICTURE_TURNS
    place = turn % (plain_turns + len(notices)) - plain_turns
    shown = picture if place < 0 else with_notice(picture, notices[place], showing.look)
    return View(shown, (turn + 1) * EACH_SECONDS)


def with_notice(picture: bytes, notice: Layer, look: Look) -> bytes:
    """A notice leaves its bottom row free, as a side keeps the cube's colour there."""
    if not look.sides:
        return assemble(notice) + picture[FACE_BYTES:]
    pixels, rows = bytearray(picture), assemble(notice)[: -3 * SIZE]
    for side in ("right", "left"):
        pixels[offset(side, 0, 0) : offset(side, SIZE - 1, 0)] = rows
    return bytes(pixels)
