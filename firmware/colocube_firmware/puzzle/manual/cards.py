"""A level's manual as clue cards: which there are, and how they lie on the sheets."""

from typing import NamedTuple

from colocube_engine import Color, Rules, best_presses, start, step
from colocube_engine.actions import Press
from colocube_firmware.common.words import Text
from colocube_firmware.puzzle.coach.words import COLORS


class Card(NamedTuple):
    kind: str
    name: Text
    needed: bool = True
    color: Color | None = None
    """Of the cubes that it answers. Such a card is a small one."""


STORY = Card("story", Text("The story"), needed=False)
GOAL = Card("goal", Text("How to play"))
READING = Card("reading", Text("Reading the prop"), needed=False)
CHOOSING = Card("choosing", Text("Choosing a cube"), needed=False)
NAMING = Card("naming", Text("The first press"))
VALUES = Card("values", Text("The values"))
JUDGING = Card("judging", Text("Who won"))

# A sheet is six units high. A large card takes three, and a row of two small ones takes two.
_SHEET, _LARGE, _SMALL = 6, 3, 2


def book_card(color: Color) -> Card:
    return Card("book", Text("Code book: {color}", color=COLORS[color]), color=color)


def clue_cards(rules: Rules) -> list[Card]:
    """In the order of their numbers. The story's card is not one of them."""
    if not rules.has_book:
        return [GOAL, READING, CHOOSING, NAMING, VALUES, JUDGING]
    return [GOAL, *([NAMING, VALUES] if rules.puzzle == "signal" else []), *map(book_card, Color)]


def on_sheets(cards: list[Card]) -> list[list[Card]]:
    small = [card for card in cards if card.color]
    rows = [(_LARGE, [card]) for card in cards if not card.color]
    rows += [(_SMALL, small[at : at + 2]) for at in range(0, len(small), 2)]
    sheets: list[list[Card]] = []
    room = 0
    for height, row in rows:
        if height > room:
            sheets.append([])
            room = _SHEET
        sheets[-1] += row
        room -= height
    return sheets


def colors_met(rules: Rules, seed: int) -> set[Color]:
    """Those that a team with a code book has to look up in this deal, if it makes no mistake."""
    run, _ = start(rules, seed, 0.0)
    met = set()
    while not run.over:
        met.add(run.game.opponent.color)
        press = best_presses(run)[0]
        run, _ = step(run, Press(press.half, press.second), 0.0)
    return met
