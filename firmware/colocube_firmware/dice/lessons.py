"""The games' own terms, each explained once a game, where it first comes up."""

from collections.abc import Iterable

from colocube_engine.dice import Event, Game, Kind, Match, Move, Note, Result
from colocube_engine.dice.uno import CALL, DRAW
from colocube_firmware.common.words import Text

SEAT = Text(
    "A seat is one use of a number of dice: with seat 4 you roll four dice. You choose which seat to use."
)
OPENING = Text("First everyone rolls a seat. The total with the most different prime factors opens the game.")
FIELD = Text(
    "A total that is placed spends its seat and becomes the field, which the next player plays against."
)
DRAWING = Text(
    "To draw is to gain a seat, so you have more to get rid of. You draw after the previous player's special "
    "roll, for a void total, or when no seat of yours could be placed."
)
DRAWING_FOR_A_MISS = Text(
    "With no matching die you draw: you gain the seat that one more die names, and have more to get rid of."
)
VOID = Text(
    "A void total is a prime of 23 or more, or twice one. It is never placed: its roller draws a seat or, "
    "after a wild, rolls again."
)
WILD = Text("After a wild you set a new field, with any number of dice. That spends no seat.")
CALLING = Text(
    "Call Uno before you roll your last seat. If you go out without the call, you get all your seats back."
)
MELD = Text(
    "Dice that are laid down are a meld: a run such as 2-3-4, or a set such as 5-5-5. Those left over become "
    "a smaller seat."
)
DRAWN_GAME = Text("The game is a draw: these players finished level, and share first place.")

_AFTER_NOTE = {Kind.PLACES: FIELD, Kind.VOID: VOID, Kind.WILD: WILD, Kind.LAYS: MELD}
_ON_OFFER = {DRAW: DRAWING, CALL: CALLING}


class Teacher:
    """Each method gives the lessons that are due and have not been given yet."""

    def __init__(self, game: Game) -> None:
        self._drawing = DRAWING if game.knows(DRAW.token) else DRAWING_FOR_A_MISS
        self._given: set[Text] = set()

    def at_the_start(self, match: Match) -> list[Text]:
        view = match.view()
        return self._new(SEAT if view.places[0].seats else None, OPENING if view.order == () else None)

    def on_offer(self, moves: Iterable[Move]) -> list[Text]:
        return self._new(*map(_ON_OFFER.get, moves))

    def after(self, event: Event) -> list[Text]:
        if isinstance(event, Result):
            return self._new(DRAWN_GAME if event.draw else None)
        if isinstance(event, Note):
            return self._new(self._drawing if event.kind is Kind.GAINS_SEAT else _AFTER_NOTE.get(event.kind))
        return self._new(self._drawing if event.for_draw else None)

    def _new(self, *lessons: Text | None) -> list[Text]:
        new = [lesson for lesson in lessons if lesson is not None and lesson not in self._given]
        self._given.update(new)
        return new
