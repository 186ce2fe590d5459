"""New settings, taken while the prop runs: a restart would let a maglock go."""

from colocube_engine.frozen import frozen
from colocube_firmware.config import Config
from colocube_firmware.config.parts import rewired
from colocube_firmware.model.commands import Command
from colocube_firmware.render.canvas import Look


@frozen
class Reconfigure(Command):
    """It has no name, so no transport can send it. A run keeps the rules that it began with."""

    config: Config


def look_of(config: Config) -> Look:
    return Look(sides=config.cube.body == "panels", letters=config.cube.letters)


def not_during_a_run(old: Config, new: Config) -> list[str]:
    """The changed keys that must wait: a run keeps its book, so the pages would show the team another."""
    book = {"book.seed": new.book.seed != old.book.seed, "book.public": new.book.public > old.book.public}
    return rewired(old.wiring, new.wiring) + [key for key, changed in book.items() if changed]
