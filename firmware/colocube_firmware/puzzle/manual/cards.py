"""A level's manual as clue cards: which there are, and how they lie on the sheets."""

from colocube_engine import Color, Rules, best_presses, events, start, step
from colocube_engine.actions import Press
from colocube_engine.modules import uses_book
from colocube_firmware.common.words import Text
from colocube_firmware.kits.parts.cards import GOAL, NAMING, VALUES, Card, book_card
from colocube_firmware.kits.uncolored.coach import CHOOSING, JUDGING

STORY = Card("story", Text("The story"), needed=False)
READING = Card("reading", Text("Reading the prop"), needed=False)

# A sheet is six units high. A large card takes three, and a row of two small ones takes two.
_SHEET, _LARGE, _SMALL = 6, 3, 2


def clue_cards(rules: Rules) -> list[Card]:
    """In the order of their numbers. The story's card is not one of them."""
    if not uses_book(rules):
        return [GOAL, READING, CHOOSING, NAMING, VALUES, JUDGING]
    return [GOAL, *([NAMING, VALUES] if rules.modules == ("signal",) else []), *map(book_card, Color)]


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
    run, news = start(rules, seed, 0.0)
    met = set[Color]()
    while not run.over:
        met.update(event.cube.color for event in news if isinstance(event, events.Dealt))
        press = best_presses(run)[0]
        run, news = step(run, Press(press.half, press.second), 0.0)
    return met
