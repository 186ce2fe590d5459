"""A module's manual as clue cards, which hints can name."""

from typing import NamedTuple

from colocube_engine import Color
from colocube_firmware.common.words import Text, sentences
from colocube_firmware.kits.parts.nouns import COLORS


class Card(NamedTuple):
    kind: str
    name: Text
    spare: Text | None = None
    """If a team can do without it, what the game master's sheet says of that."""
    color: Color | None = None
    """Of the cubes that it answers. Such a card is a small one."""


GOAL = Card("goal", Text("How to play"))
NAMING = Card("naming", Text("The first press"))
VALUES = Card("values", Text("The values"))


def book_card(color: Color) -> Card:
    return Card("book", Text("Code book: {color}", color=COLORS[color]), color=color)


def with_card(hint: Text, card: Card) -> Text:
    return sentences(hint, Text("If you have clue cards, you need the one called “{name}”.", name=card.name))
