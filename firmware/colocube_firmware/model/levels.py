"""The levels, as data. Everything that differs between them is here or in a level's own config section."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from colocube_engine import Color, Rules
from colocube_engine.rules import STEADY
from colocube_firmware.common.words import Text

Level = str


class LevelSpec(NamedTuple):
    title: Text
    section: str
    """The config's section that gives its time and strikes."""
    color: Color
    """Of its sign, where players pick a level."""
    fixed: Mapping[str, Any] = {}
    """The rules that it sets for itself, whatever [game] says."""
    aids: bool = False
    practice: bool = False
    """Luck alone solves it too often for a puzzle."""


_BY_THE_BOOK = {"speeds": STEADY, "streak_rule": False}

LEVELS: dict[Level, LevelSpec] = {
    "taster": LevelSpec(
        Text("Taster"),
        "taster",
        Color.GREEN,
        {"speeds": STEADY, "wins": 1, "streak_rule": False},
        aids=True,
        practice=True,
    ),
    "middle": LevelSpec(
        Text("Middle"), "middle", Color.YELLOW, {"wins": 2, "streak_rule": False}, aids=True, practice=True
    ),
    "full": LevelSpec(Text("Full game"), "game", Color.RED),
    "lookup": LevelSpec(
        Text("Lookup"), "lookup", Color.GREEN, {"modules": ("lookup",), "wins": 3, **_BY_THE_BOOK}
    ),
    "signal": LevelSpec(
        Text("Signal"), "signal", Color.YELLOW, {"modules": ("signal",), "wins": 2, **_BY_THE_BOOK}
    ),
}
MODULES = tuple(
    dict.fromkeys(m for level in LEVELS.values() for m in level.fixed.get("modules", Rules().modules))
)
LADDER: tuple[Level, ...] = ("lookup", "signal", "full", "taster", "middle")
"""The order in which to show them all: the easiest first, and practice last."""
