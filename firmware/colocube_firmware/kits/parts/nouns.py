"""The game's nouns, as facts for sentences."""

from colocube_engine import Color, Cube, Half
from colocube_firmware.common.words import Text, pgettext

HALF: dict[Half, Text] = {
    "front": pgettext("a button, in a sentence", "FRONT"),
    "back": pgettext("a button, in a sentence", "BACK"),
}

COLORS = {
    Color.RED: Text("red"),
    Color.GREEN: Text("green"),
    Color.BLUE: Text("blue"),
    Color.YELLOW: Text("yellow"),
    Color.MAGENTA: Text("magenta"),
    Color.CYAN: Text("cyan"),
    Color.WHITE: Text("white"),
    Color.BLACK: Text("black"),
}


def spoken(cube: Cube | None) -> Text:
    assert cube  # an event or a press of a kind that has one
    return pgettext(
        "a cube; add its {letter}, which is the English colour's",
        "{color} {number}",
        color=COLORS[cube.color],
        letter=cube.color.letter,
        number=cube.number,
    )
