"""The levels, as data. A module is registered by the first level that has it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from colocube_engine import Color
from colocube_engine.rules import STEADY
from colocube_firmware.common.words import Text

Level = str


class LevelSpec(NamedTuple):
    title: Text
    modules: tuple[str, ...]
    """In playing order. Where there are several, the owner may choose others."""
    color: Color
    """Of its sign, where players pick a level."""
    suits: Text
    takes: int | None = None
    """Minutes that the simulated team typically needs by default. A test holds it to the simulation."""
    time: int | None = None
    """Its default. With None, that is the full game's."""
    strikes: int | None = None
    """Likewise."""
    fixed: Mapping[str, Any] = {}
    """The rules that it sets for itself, whatever [game] says."""
    practice: bool = False
    """It teaches another level, with aids on the cube."""
    for_children: bool = False
    """It needs no manual, and is not what a team that picks nothing came for."""


_BY_THE_BOOK = {"speeds": STEADY, "streak_rule": False}

# In the order in which to show them: the easiest first, and practice last.
LEVELS: dict[Level, LevelSpec] = {
    "echo": LevelSpec(
        Text("Echo"),
        ("echo",),
        Color.BLUE,
        Text("For children and queues: watch the cube light up, and copy it. It needs no manual."),
        takes=1,
        time=2 * 60,
        for_children=True,
    ),
    "lookup": LevelSpec(
        Text("Lookup"),
        ("lookup",),
        Color.GREEN,
        Text("For newcomers and escape rooms: find the cube in a one-page code book, and press on time."),
        takes=1,
        fixed={"wins": 3, **_BY_THE_BOOK},
    ),
    "signal": LevelSpec(
        Text("Signal"),
        ("signal",),
        Color.YELLOW,
        Text("For teams who like sums: name the code book's cube, and judge who wins."),
        takes=5,
        fixed={"wins": 2, **_BY_THE_BOOK},
    ),
    "decolored": LevelSpec(
        Text("Decolored"),
        ("decolored",),
        Color.CYAN,
        Text("For beginners: walk the cube round a map of colours, with no timed press."),
        takes=3,
        time=7 * 60,  # six minutes would start on a cell that has only two walks
    ),
    "varicolored": LevelSpec(
        Text("Varicolored"),
        ("varicolored",),
        Color.MAGENTA,
        Text(
            "For teams who like to talk: answer yes-or-no questions about a subject, from two pages, with "
            "no timed press."
        ),
        takes=3,
        time=6 * 60,
    ),
    "discolored": LevelSpec(
        Text("Discolored"),
        ("discolored",),
        Color.YELLOW,
        Text("For patient teams with a pencil: find six hidden strips of colours, with no timed press."),
        takes=8,
        time=17 * 60,
    ),
    "short": LevelSpec(
        Text("Short"),
        ("decolored", "varicolored"),
        Color.BLUE,
        Text("For a first taste of the real thing: a few quick modules under one clock."),
        takes=6,
        time=9 * 60,
    ),
    "full": LevelSpec(
        Text("Full game"),
        ("uncolored",),
        Color.RED,
        Text("For fans: the original Uncolored Cube, with a manual of six pages."),
        takes=10,
    ),
    "bomb": LevelSpec(
        Text("Bomb"),
        ("decolored", "varicolored", "uncolored"),
        Color.WHITE,
        Text("For fans with time to spare: several modules under one clock."),
        takes=16,
        time=22 * 60,
    ),
    "taster": LevelSpec(
        Text("Taster"),
        ("uncolored",),
        Color.GREEN,
        Text("For practice: one win, a steady clock and aids."),
        takes=3,
        time=5 * 60,
        strikes=5,
        fixed={"speeds": STEADY, "wins": 1, "streak_rule": False},
        practice=True,
    ),
    "middle": LevelSpec(
        Text("Middle"),
        ("uncolored",),
        Color.YELLOW,
        Text("For practice: two wins, with aids."),
        takes=5,
        time=9 * 60,
        strikes=4,
        fixed={"wins": 2, "streak_rule": False},
        practice=True,
    ),
}
MODULES = tuple(dict.fromkeys(module for level in LEVELS.values() for module in level.modules))


def section_of(level: Level) -> str:
    """The config's section that gives its time and strikes."""
    return "game" if level == "full" else level
