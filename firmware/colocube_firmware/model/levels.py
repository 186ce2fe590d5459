"""The levels, as data. Everything that differs between them is here or in a level's own config section."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from colocube_engine import Color
from colocube_engine.rules import STEADY

Level = Literal["taster", "middle", "full"]


class LevelSpec(NamedTuple):
    section: str
    """The config's section that gives its time and strikes."""
    color: Color
    """Of its sign, where players pick a level."""
    fixed: Mapping[str, Any] = {}
    """The rules that it sets for itself, whatever [game] says."""
    aids: bool = False


LEVELS: dict[Level, LevelSpec] = {
    "taster": LevelSpec(
        "taster", Color.GREEN, {"speeds": STEADY, "wins": 1, "streak_rule": False}, aids=True
    ),
    "middle": LevelSpec("middle", Color.YELLOW, {"wins": 2, "streak_rule": False}, aids=True),
    "full": LevelSpec("game", Color.RED),
}
