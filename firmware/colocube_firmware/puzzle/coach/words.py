"""The game's nouns, and sentences made with them."""

from colocube_engine import FAVOURED, Color, Cube, Half
from colocube_firmware.common import words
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
_EMPTY_PILE = Text("The pile is empty, so no value is favoured.")
_PLAIN_PILE = Text("The top of the pile is {color}, which favours no value.")
_PILE = Text("The top of the pile is {color}, which favours {values}.")


def say(text: Text, language: str, /, **facts: object) -> str:
    """Fill in the {facts}, which may be colours, cubes and tuples of values."""
    return words.say(text, language, **{name: _worded(fact) for name, fact in facts.items()})


def paragraph(language: str, *parts: str) -> str:
    """The sentences that are not empty, one after another."""
    return words.say(words.sentences(*parts), language)


def pile_sentence(discard: Color | None, language: str) -> str:
    phrase = _EMPTY_PILE if discard is None else _PILE if FAVOURED[discard] else _PLAIN_PILE
    return say(phrase, language, color=discard, values=FAVOURED[discard])


def _worded(fact: object) -> object:
    match fact:
        case Color():
            return COLORS[fact]
        case Cube(color, number):
            return pgettext("a cube", "{color} {number}", color=COLORS[color], number=number)
        case tuple():
            return words.listed(fact)
    return fact
