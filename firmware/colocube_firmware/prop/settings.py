"""New settings, taken while the prop runs: a restart would let a maglock go."""

from colocube_engine.frozen import frozen
from colocube_firmware.config import Config
from colocube_firmware.model.commands import Command
from colocube_firmware.render.canvas import Look


@frozen
class Reconfigure(Command):
    """It has no name, so no transport can send it. A run keeps the rules that it began with."""

    config: Config


def look_of(config: Config) -> Look:
    return Look(sides=config.cube.body == "panels", letters=config.cube.letters)
