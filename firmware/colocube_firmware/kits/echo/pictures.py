"""Echo on the LEDs: an eye says to watch, a half lights for each step, and two arrows say to press.

Presses may come at any speed, so their answer leaves the top as bright as it was and the sides alone.
"""

from collections.abc import Iterator
from functools import lru_cache

from colocube_engine import Color, Half
from colocube_engine.message import HALVES
from colocube_engine.modules.echo import DARK, LIT, PATIENCE, ROUNDS, Echo
from colocube_firmware.kits.kit import Pictures, Showing, View
from colocube_firmware.kits.parts.marks import PLAYER, RUN_MARKS, Marks
from colocube_firmware.render.canvas import (
    AMBER,
    BOTTOM_ROW,
    FACE_BYTES,
    FAULT,
    OFF,
    PALETTE,
    WHITE,
    WHOLE,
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
from colocube_hardware.layout import SIZE

TONES: dict[Half, float] = {"front": 698.0, "back": 1109.0}
ANSWER_SECONDS = 0.2
_SLACK = 1e-5  # the loop may wake a hair before a change

_INKS: dict[Half, Rgb] = {"front": AMBER, "back": PLAYER}
_YOURS, _WAITING, _DONE = dim(WHITE, 0.8), PALETTE[Color.BLACK], (0, 170, 0)
_GATHERED = dim(WHITE, 0.91)  # 18 pixels of this give the light of the arrows' 24
_EYE = ink(stencil("..####.. .#....#. #......# #......# .#....#. ..####..", 1), _YOURS) | ink(
    box(3, 3, 2, 2), WHITE
)
_PAUSE = ink(stencil("##..## " * 4, 2, 1), AMBER)
_ARROWS = stencil("..##.. .####. ######", 0, 1) | stencil("###### .####. ..##..", 5, 1)
_DOWN = stencil("..##.. ..##.. ..##.. ###### .####. ..##..", 0, 1)
_NEAR, _FAR = box(0, 0, SIZE, 4), box(0, 4, SIZE, 4)
_MOST_STRIKES = 3


def watch(look: Look) -> bytes:
    return on_every_face(_EYE, OFF, look)


def between() -> bytes:
    """Not quite dark, or the prop would seem to be off."""
    return all_round(ink(box(3, 3, 2, 2), _WAITING), 0)


def step(half: Half) -> bytes:
    """Seen from outside, the front is at the left of the right side, and at the right of the left side."""
    front = box(4, 0, 4, SIZE), WHOLE, _NEAR, 0, _FAR
    return assemble(*(ink(shape if half == "front" else WHOLE ^ shape, _INKS[half]) for shape in front))


def your_turn(length: int, repeated: int, pressed: Half | None = None) -> bytes:
    """Between the arrows is a bar with a light for each step. A press gathers both arrows into its half."""
    top = ink(box(5 if pressed == "front" else 0, 1, 3, 6), _GATHERED) if pressed else ink(_ARROWS, _YOURS)
    first = (SIZE - length) // 2
    for place in range(length):
        top |= ink(box(3, first + place, 2, 1), _DONE if place < repeated else _WAITING)
    return all_round(top, ink(_DOWN | BOTTOM_ROW, _YOURS))


@lru_cache(maxsize=32)  # every turn of the loop asks again
def _with_marks(picture: bytes, marks: Marks) -> bytes:
    """In the right-hand column, since a cube's marks would hide much of the back half."""
    top = int.from_bytes(picture[:FACE_BYTES], "little")
    top = paint(top, box(0, 7, min(marks.strikes, _MOST_STRIKES), 1), PALETTE[Color.RED])
    return assemble(paint(top, box(5, 7), FAULT) if marks.fault else top) + picture[FACE_BYTES:]


def _paused(look: Look) -> bytes:
    return on_every_face(_PAUSE, dim(AMBER, 0.5), look)


def _bare(game: Echo, showing: Showing) -> View:
    seconds, length = showing.seconds + _SLACK, len(game.sequence)
    if showing.marks.paused:
        return View(_paused(showing.look))
    if game.repeated and seconds < ANSWER_SECONDS:
        half = game.sequence[game.repeated - 1]
        return View(your_turn(length, game.repeated, half), ANSWER_SECONDS, TONES[half])
    if seconds >= game.busy:
        picture = watch(showing.look) if showing.held else your_turn(length, game.repeated)
        return View(picture, game.busy + PATIENCE)
    if seconds < game.lead_in:
        return View(watch(showing.look), game.lead_in)
    place = int((seconds - game.lead_in) / (DARK + LIT))
    lights_at, half = game.lead_in + place * (DARK + LIT) + DARK, game.sequence[place]
    if seconds < lights_at:
        return View(between(), lights_at)
    return View(step(half), lights_at + LIT, TONES[half])


def _draw(game: Echo, showing: Showing) -> View:
    view = _bare(game, showing)
    return view._replace(picture=_with_marks(view.picture, showing.marks))


def _gallery(look: Look) -> Iterator[tuple[str, bytes]]:
    pictures = {"watch": watch(look), "between steps": between(), "paused": _paused(look)}
    for half in HALVES:
        pictures |= {f"{half} step": step(half), f"{half} pressed": your_turn(ROUNDS, 4, half)}
    pictures |= {f"turn of {length}": your_turn(length, length // 2) for length in range(1, ROUNDS + 1)}
    for name, picture in pictures.items():
        yield f"echo {name}", picture
        yield f"echo {name}, 2 strikes", _with_marks(picture, RUN_MARKS["2 strikes"])


PICTURES = Pictures(_draw, _gallery)
