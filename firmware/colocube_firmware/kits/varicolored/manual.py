"""What the printed pages of Varicolored Cube need."""

from typing import get_args

from colocube_engine import Color, Cube, Rules
from colocube_engine.modules import varicolored as module
from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Manual, Printing
from colocube_firmware.kits.parts.cards import GOAL, Card
from colocube_firmware.kits.parts.faces import paled
from colocube_firmware.kits.varicolored.nouns import ASKS, KIND_WORDS, named
from colocube_firmware.kits.varicolored.pictures import Lights, picture, serial_notices
from colocube_firmware.render.canvas import assemble

SUBJECTS_CARD = Card("subjects", Text("The subjects"))
QUESTIONS_CARD = Card("questions", Text("The questions"))
SERIAL_CARD = Card("serial", Text("The serial number"))

# The number 7, a question that is half right for it, and one that fits.
EXAMPLE = {"subject": Cube.parse("W8"), "unfit": Cube.parse("C3"), "fit": Cube.parse("C4")}
SERIAL = "B85KG2"


def fitting() -> dict[module.Kind, tuple[list[Color], list[int]]]:
    """The colours and the numbers that fit each kind of subject."""
    return {
        kind: (
            [color for color in Color if module.KINDS[color] == kind],
            [number for number, question in module.QUESTIONS.items() if question.kind == kind],
        )
        for kind in get_args(module.Kind)
    }


def _yes_for(number: int) -> list[str]:
    """The subjects that a question holds for, where it depends on nothing else."""
    question = module.QUESTIONS[number]
    subjects = {it for it in module.SUBJECTS.values() if it.kind == question.kind}
    ordered = sorted(subjects, key=lambda it: it.name.zfill(2))
    return [named(it) for it in ordered if question.holds(it.name, Color.RED, "")]


def _facts(printing: Printing) -> dict[str, object]:
    shown: dict[module.Stage, Cube] = {
        "subject": EXAMPLE["subject"],
        "question": EXAMPLE["fit"],
        "accepted": EXAMPLE["fit"],
    }
    return {
        "wins": module.ANSWERS,
        "example": EXAMPLE,
        "subjects": module.SUBJECTS,
        "subject_numbers": module.SUBJECT_NUMBERS,
        "kinds": fitting(),
        "asks": ASKS,
        "spelled_out": {number: _yes_for(number) for number in (4, 7, 8)},
        "kind_words": KIND_WORDS,
        "named": named,
        "stages": {
            stage: paled(picture(cube, Lights(stage, 0 if stage == "subject" else 2), printing.look))
            for stage, cube in shown.items()
        },
        "two_digits": {
            cube.number: paled(picture(cube, Lights("question", 0), printing.look))["top"]
            for cube in (Cube(Color.GREEN, 10), Cube(Color.WHITE, 11), Cube(Color.RED, 12))
        },
        "serial": SERIAL,
        "serial_faces": [paled(assemble(notice))["top"] for notice in serial_notices(SERIAL)],
    }


def summary(rules: Rules) -> Text:
    return Text("{wins} right answers", wins=module.ANSWERS)


MANUAL = Manual(
    summary,
    _facts,
    (GOAL, SUBJECTS_CARD, QUESTIONS_CARD, SERIAL_CARD),
    origin=Text("Varicolored Cube, with its rules and tables, is also by _Play_."),
    looks=Text("Five dots in a U at the bottom left."),
)
