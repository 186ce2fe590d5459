"""What the printed pages of Lookup need."""

from collections.abc import Mapping

from colocube_engine import Color, Cube, lookup_book
from colocube_engine.book import Code
from colocube_engine.modules.lookup import Lookup
from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Manual, Printing
from colocube_firmware.kits.parts import book
from colocube_firmware.kits.parts.cards import GOAL, book_card


def example(codes: Mapping[Cube, Code]) -> Cube:
    """A cube whose number can't be mistaken for its digit."""
    return book.first_example(lambda cube: codes[cube].digit != cube.number % 10)


def _facts(printing: Printing) -> dict[str, object]:
    codes = lookup_book(printing.rules.book)
    return book.pictured(printing, example(codes), Lookup.needed(printing.rules)) | {"book": codes}


MANUAL = Manual(
    book.summary,
    _facts,
    (GOAL, *map(book_card, Color)),
    origin=book.ORIGIN,
    looks=Text("Three dots in a row at the bottom left."),
)
