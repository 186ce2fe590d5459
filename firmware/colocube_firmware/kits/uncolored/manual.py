"""What the printed pages of Uncolored Cube need."""

from dataclasses import replace

from colocube_engine import FAVOURED, Color, Rules, named_cube
from colocube_engine.modules.uncolored import OPPONENT_WINS
from colocube_firmware.common.words import Text, ngettext
from colocube_firmware.kits.kit import Manual, Printing
from colocube_firmware.kits.parts import rounds
from colocube_firmware.kits.parts.cards import GOAL, NAMING, VALUES, Card
from colocube_firmware.kits.parts.faces import paled
from colocube_firmware.kits.parts.marks import Marks, cube_picture
from colocube_firmware.kits.uncolored import charts
from colocube_firmware.kits.uncolored.coach import CHOOSING, JUDGING
from colocube_firmware.kits.uncolored.pictures import Aids

_READING = Card("reading", Text("Reading the prop"), Text("No: it explains the lights"))


def _summary(rules: Rules) -> Text:
    if rules.forbids_streak(rules.wins):
        return Text("{wins} wins, never {wins} in a row", wins=rules.wins)
    return ngettext("{n} win", "{n} wins", rules.wins)


def _facts(printing: Printing) -> dict[str, object]:
    rules, example = printing.rules, charts.example_round()
    theirs = example.working.opponent.cube
    aids = Aids("opponent", min(1, rules.wins - 1), 2, Color.GREEN) if printing.aids else None
    return {
        "FAVOURED": FAVOURED,
        "OPPONENT_WINS": OPPONENT_WINS,
        "aids": printing.aids,
        "streak": rules.forbids_streak(rules.wins),
        "faces": paled(cube_picture(theirs, printing.look, Marks(strikes=1, own=aids))),
        "seconds": rounds.seconds_chart(),
        "distance": rounds.distance,
        "tips": charts.tips(),
        "example": example,
        "late": named_cube(theirs, example.half, example.second - 1),
        "upset": charts.upset(),
        "exercises": charts.exercises(),
        "game": list(charts.example_game(replace(rules, modules=("uncolored",)))),
    }


MANUAL = Manual(
    _summary,
    _facts,
    (GOAL, _READING, CHOOSING, NAMING, VALUES, JUDGING),
    Text("Can you rig a card game against the clock?"),
    needs_pencil=True,
    looks=Text("Only a colour and a number. A 6 or a 9 is underlined."),
)
