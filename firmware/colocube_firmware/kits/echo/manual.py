"""What the printed page of Echo needs. Nobody has to read it: it is for whoever helps a child."""

from colocube_engine import Rules
from colocube_engine.modules.echo import PATIENCE, ROUNDS
from colocube_firmware.common.words import Text
from colocube_firmware.kits.echo.pictures import step, watch, your_turn
from colocube_firmware.kits.kit import Manual, Printing
from colocube_firmware.kits.parts.cards import GOAL
from colocube_firmware.kits.parts.faces import paled


def _facts(printing: Printing) -> dict[str, object]:
    pictures = {
        "watch": watch(printing.look),
        "front": step("front"),
        "back": step("back"),
        "turn": your_turn(3, 0),
    }
    return {
        "wins": ROUNDS,
        "patience": round(PATIENCE),
        "tops": {name: paled(picture)["top"] for name, picture in pictures.items()},
    }


def summary(rules: Rules) -> Text:
    return Text("Copy the lights {wins} times", wins=ROUNDS)


MANUAL = Manual(
    summary,
    _facts,
    (GOAL,),
    invitation=Text("Can you copy the cube’s lights?"),
    origin=Text("Echo is Colocube’s own module."),
    looks=Text("It has no number: the top shows an eye, a lit half or two arrows."),
)
