"""A level's manual as clue cards: which there are, and how they lie on the sheets."""

from collections.abc import Sequence
from typing import NamedTuple

from colocube_engine import Color, Rules, best_presses, events, start, step
from colocube_engine.actions import Press
from colocube_firmware.common.words import Text
from colocube_firmware.kits.parts.cards import Card


class Clue(NamedTuple):
    card: Card
    body: str = ""
    """As HTML."""
    module: Text | None = None
    """Its title, in a level of several."""
    origins: Sequence[Text] = ()
    """Its module's. Those of a whole level would crowd the card."""
    marked: bool = True
    """Whether it bears the mark of the level's code book, if there is one."""


STORY = Clue(Card("story", Text("The story"), Text("No: it sets the scene")))
ORDER = Clue(Card("order", Text("The modules")))

# A sheet is six units high. A large card takes three, and a row of two small ones takes two.
_SHEET, _LARGE, _SMALL = 6, 3, 2


def on_sheets(clues: list[Clue]) -> list[list[Clue]]:
    small = [clue for clue in clues if clue.card.color]
    rows = [(_LARGE, [clue]) for clue in clues if not clue.card.color]
    rows += [(_SMALL, small[at : at + 2]) for at in range(0, len(small), 2)]
    sheets: list[list[Clue]] = []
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
    met, now = set[Color](), 0.0
    while not run.over:
        if run.game.uses_book:
            met.update(event.cube.color for event in news if isinstance(event, events.Dealt))
        press = best_presses(run)[0]
        run, news = step(run, Press(press.half, press.second), now := now + run.deaf_for(now))
    return met
