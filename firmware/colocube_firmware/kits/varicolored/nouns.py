"""The subjects, their kinds and the questions in words, for the coach and the manual alike."""

from colocube_engine import Color
from colocube_engine.modules.varicolored import Kind, Subject
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.kits.parts.nouns import COLORS

KIND_WORDS: dict[Kind, Text] = {
    "number": pgettext("a kind of subject", "number"),
    "letter": pgettext("a kind of subject", "letter"),
    "color": pgettext("a kind of subject", "colour"),
    "direction": pgettext("a kind of subject", "direction"),
}

_DIRECTIONS = {
    "north": Text("north"),
    "north-east": Text("north-east"),
    "east": Text("east"),
    "south-east": Text("south-east"),
    "south": Text("south"),
    "south-west": Text("south-west"),
    "west": Text("west"),
    "north-west": Text("north-west"),
}

ASKS = {
    1: Text("Does it come before N in the alphabet?"),
    2: Text("Is it F, L, R or X?"),
    3: Text("Is it red, green or blue?"),
    4: Text("Is it a multiple of 7?"),
    5: Text("Is it north, north-east or north-west?"),
    6: Text("Is its last digit in the serial number?"),
    7: Text("Is it diagonal?"),
    8: Text("Is it a prime number?"),
    9: Text("Is the first letter of its English name in the serial number?"),
    10: Text("Does it come after P in the alphabet?"),
    11: Text("Is it the colour of the cube on show?"),
    12: Text("Is it north, east, south or west?"),
}


def named(subject: Subject) -> str:
    if subject.kind == "color":
        return COLORS[Color[subject.name.upper()]]
    return _DIRECTIONS[subject.name] if subject.kind == "direction" else subject.name
