"""The cube's faces as this prop draws them, paled so that red and blue survive in grey."""

from colocube_engine import Color, Cube
from colocube_engine.modules import uses_book
from colocube_firmware.config import Config
from colocube_firmware.kits.parts.marks import Marks, Progress, cube_picture
from colocube_firmware.kits.uncolored.pictures import Aids
from colocube_firmware.model.levels import Level
from colocube_firmware.puzzle.pictures import lockout_picture
from colocube_firmware.render.canvas import Look
from colocube_hardware.layout import FACES, SIZE, offset

Faces = dict[str, list[tuple[int, int, str]]]
"""By face: the row, column and colour of each lit pixel."""


def sample_faces(config: Config, level: Level, cube: Cube, judging: bool = False) -> Faces:
    """A cube in mid-run, with one of each mark that the level has."""
    wins = config.rules(level).wins
    aids = Aids("opponent", min(1, wins - 1), 2, Color.GREEN) if config.aids(level) else None
    progress = Progress(1, wins, judging) if uses_book(config.rules(level)) else None
    return _paled(cube_picture(cube, _look(config), Marks(strikes=1, own=progress or aids)))


def lockout_faces(config: Config) -> Faces:
    return _paled(lockout_picture(20, 40, _look(config)))


def _look(config: Config) -> Look:
    return Look(sides=config.cube.body == "panels", letters=config.cube.letters)


def _paled(picture: bytes) -> Faces:
    faces: Faces = {}
    for face in FACES:
        for row, column in (divmod(index, SIZE) for index in range(SIZE * SIZE)):
            at = offset(face, row, column)
            if any(rgb := picture[at : at + 3]):
                pale = bytes(channel + (255 - channel) * max(rgb) // 500 for channel in rgb)
                faces.setdefault(face, []).append((row, column, f"#{pale.hex()}"))
    return faces
