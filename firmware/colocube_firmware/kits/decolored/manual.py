"""What the printed pages of Decolored need."""

from colocube_engine import Color, Cube, Rules
from colocube_engine.modules.decolored import FACINGS, GRID, SIDE, Decolored, Walker, start_cell
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.kits.decolored.pictures import Arrow, notices, picture
from colocube_firmware.kits.kit import Manual, Printing
from colocube_firmware.kits.parts.cards import GOAL, Card
from colocube_firmware.kits.parts.faces import paled
from colocube_firmware.render.canvas import all_round

START = Card("start", Text("The start cell"))
WALK = Card("walk", Text("The walk"))
MAP = Card("map", Text("The map"))
WAYS = {
    "back": pgettext("a way to face on the map", "up"),
    "right": pgettext("a way to face on the map", "right"),
    "front": pgettext("a way to face on the map", "down"),
    "left": pgettext("a way to face on the map", "left"),
}

MODULES, MINUTES = 2, 20
_START = start_cell(MODULES, MINUTES)
EXAMPLE = Walker(Color.BLACK, _START, _START, "right")
"""It has only two turns, so it is never dealt."""
EXAMPLE_RULES = Rules(60 * MINUTES, modules=(Decolored.name,) * MODULES)
SAMPLE = Cube(EXAMPLE.color, 3)


def _summary(rules: Rules) -> Text:
    return Text("One walk round the map")


def _facts(printing: Printing) -> dict[str, object]:
    look, cells = printing.look, list(enumerate(GRID))
    return {
        "WAYS": WAYS,
        "grid": [cells[at : at + SIDE] for at in range(0, len(cells), SIDE)],
        "sample": SAMPLE,
        "faces": paled(picture(SAMPLE, EXAMPLE.facing, look)),
        "arrows": {facing: paled(all_round(Arrow(facing).on_top(0, look), 0))["top"] for facing in FACINGS},
        "notices": [paled(all_round(notice, 0))["top"] for notice in notices(EXAMPLE_RULES)],
        "example": {
            "modules": MODULES,
            "minutes": MINUTES,
            "start": _START,
            "turn": next(walker.cell for walker in EXAMPLE.onward() if walker.must_turn),
            "straights": EXAMPLE.straights(),
        },
    }


MANUAL = Manual(
    _summary,
    _facts,
    (GOAL, START, WALK, MAP),
    origin=Text("Decolored Cube is also by _Play_."),
    looks=Text("One amber arrowhead at the bottom left."),
)
