"""What the printed pages of Discolored need."""

from typing import NamedTuple

from colocube_engine import Rules
from colocube_engine.modules.discolored import (
    FACINGS,
    HIDDEN,
    STRIPS,
    Discolored,
    Facing,
    Place,
    fronts_between,
    partner,
    position_given_by,
    right_position,
    submission_order,
)
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.kits.discolored.method import Row, explore
from colocube_firmware.kits.discolored.pictures import Signs, picture
from colocube_firmware.kits.kit import Manual, Printing
from colocube_firmware.kits.parts.cards import GOAL, Card
from colocube_firmware.kits.parts.faces import paled
from colocube_firmware.render.canvas import all_round

EXPLORING = Card("exploring", Text("How to explore"))
TABLE = Card("strips", Text("The strips"))
SUBMITTING = Card("submitting", Text("How to submit"))
WAYS = {
    Facing("left", "back"): pgettext("two directions", "left, back"),
    Facing("left", "front"): pgettext("two directions", "left, front"),
    Facing("right", "back"): pgettext("two directions", "right, back"),
    Facing("right", "front"): pgettext("two directions", "right, front"),
}

EXAMPLE = Discolored.exploring((3, 9, 5, 12, 7, 2), Facing("right", "front"), Place(0, 4))


class Noted(NamedTuple):
    position: int | None
    """Counted from 1. None in the tail."""
    colors: Row


def example_rows() -> list[Noted]:
    notes = explore(EXAMPLE)
    rows = [Noted(notes.position(at) + 1, row) for at, row in enumerate(notes.rows)]
    rows[notes.before_tail : notes.before_tail] = [Noted(None, dict([seen])) for seen in notes.repeats]
    return rows


def example_submitting() -> Discolored:
    game = EXAMPLE
    while not game.submitting:
        game = game.moved("back")
    return game


def summary(rules: Rules) -> Text:
    return Text("Six hidden strips found and submitted")


def _facts(printing: Printing) -> dict[str, object]:
    look, wanted = printing.look, [right_position(EXAMPLE.values, strip) for strip in range(HIDDEN)]
    assert submission_order(EXAMPLE.facing) == range(HIDDEN)  # as the example's words tell it
    return {
        "WAYS": WAYS,
        "strips": [(value, colors, position_given_by(value) + 1) for value, colors in STRIPS.items()],
        "partners": [partner(strip) + 1 for strip in range(HIDDEN)],
        "sample": EXAMPLE.cube,
        "faces": paled(picture(EXAMPLE, look)),
        "submitting_faces": paled(picture(example_submitting(), look)),
        "bars": {facing: paled(all_round(Signs(facing).on_top(0, look), 0))["top"] for facing in FACINGS},
        "example": {
            "rows": example_rows(),
            "found": EXAMPLE.values,
            "wanted": [position + 1 for position in wanted],
            "fronts": [
                fronts_between(*move, EXAMPLE.facing) for move in zip([0, *wanted], wanted, strict=False)
            ],
        },
    }


MANUAL = Manual(
    summary,
    _facts,
    (GOAL, EXPLORING, TABLE, SUBMITTING),
    needs_pencil=True,
    origin=Text("Discolored Cube is also by _Play_."),
    looks=Text("An amber L of five lights at the bottom left, turned any way."),
)
