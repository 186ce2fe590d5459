"""What the printed pages of Signal need."""

from collections.abc import Mapping
from typing import NamedTuple

from colocube_engine import Color, Cube, Half, judge, signal_book
from colocube_engine.message import messages
from colocube_engine.modules.signal import Signal
from colocube_engine.working import working
from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Manual, Printing
from colocube_firmware.kits.parts import book, rounds
from colocube_firmware.kits.parts.cards import GOAL, NAMING, VALUES, book_card
from colocube_firmware.kits.parts.marks import Progress

# No press names C4 against Y2, so no book has this pair. It loses, and its sums meet every zero.
_PRACTICE_PAIR = Cube.parse("C4"), Cube.parse("Y2")


class Example(NamedTuple):
    theirs: Cube
    ours: Cube
    half: Half
    second: int


def example(answers: Mapping[Cube, Cube]) -> Example:
    """An entry that only one button names."""
    theirs = book.first_example(lambda cube: answers[cube].number != cube.number)
    half, second = next((h, s) for h, s, cube in messages(theirs.number) if cube == answers[theirs])
    return Example(theirs, answers[theirs], half, second)


def _facts(printing: Printing) -> dict[str, object]:
    answers, wins = signal_book(printing.rules.book), Signal.needed(printing.rules)
    entry, practice = example(answers), working(judge(*_PRACTICE_PAIR))
    return book.pictured(printing, entry.theirs, wins) | {
        "book": answers,
        "seconds": rounds.seconds_chart(),
        "distance": rounds.distance,
        "example": entry,
        "practice": practice,
        "judging_faces": book.faces(printing, practice.player.cube, Progress(1, wins, judging=True)),
    }


_CARDS = (GOAL, NAMING, VALUES, *map(book_card, Color))
MANUAL = Manual(
    book.summary,
    _facts,
    _CARDS,
    needs_pencil=True,
    origin=book.ORIGIN,
    looks=Text("Two dots in a row at the bottom left."),
)
