"""Every picture of the puzzle, for whatever has to check them all."""

from collections.abc import Iterator
from functools import partial

from colocube_engine import Color, Cube
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.parts.marks import cube_picture
from colocube_firmware.model.levels import MODULES
from colocube_firmware.puzzle.pictures import (
    failed_picture,
    lockout_picture,
    next_module_picture,
    solved_picture,
    with_modules_left,
)
from colocube_firmware.puzzle.tension import tense
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.cues import Cue, twin
from colocube_firmware.render.gallery import Frames, frames


def stills(look: Look) -> Iterator[tuple[str, bytes]]:
    for gallery in dict.fromkeys(kit_of(module).pictures.gallery for module in MODULES):
        yield from gallery(look)
    for left in (480, 478, 98, 20, 1):
        yield f"lockout {left}", lockout_picture(left, 480, look)
    for module in MODULES:
        yield f"next module {module}", with_modules_left(next_module_picture(module, look), len(MODULES))
    yield "solved", solved_picture(look)
    yield "failed", failed_picture(look)


def animations(look: Look) -> Iterator[tuple[str, Frames]]:
    yield "lockout", [(n, lockout_picture(120 - n, 120, look)) for n in range(120)]
    yield "solved", frames(partial(twin, Cue.SOLVED, picture=solved_picture(look), look=look))
    yield "failed", frames(partial(twin, Cue.FAILED, picture=failed_picture(look), look=look))
    for cue in (Cue.PRESS, Cue.NEW_GAME, Cue.STRIKE, Cue.MODULE_SOLVED, Cue.NEXT_STAGE):
        for color in Color:
            cube = Cube(color, 8)
            picture = cube_picture(cube, look)
            yield f"{cue} on {cube}", frames(partial(twin, cue, picture=picture, look=look))
    for color in Color:
        picture = cube_picture(Cube(color, 8), look)
        yield (
            f"the last minute on {color.name.lower()}",
            [(n, tense(picture, 61 - n, look)) for n in range(61)],
        )
