"""Every picture and animation of the prop, for the flash tests and the power budget."""

from collections.abc import Iterator
from importlib import import_module

from colocube_firmware.render.canvas import Look
from colocube_firmware.render.gallery import Frames
from colocube_firmware.service.games import GAMES

_GALLERIES = [import_module(f"colocube_firmware.{folder}.gallery") for folder in ("render", *GAMES)]


def stills(look: Look) -> Iterator[tuple[str, bytes]]:
    for gallery in _GALLERIES:
        yield from gallery.stills(look)


def animations(look: Look) -> Iterator[tuple[str, Frames]]:
    for gallery in _GALLERIES:
        yield from gallery.animations(look)
