"""What pages show of a module with a code book, whose right answers must come in a row."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar

from colocube_engine import Cube, book_mark
from colocube_engine.in_a_row import InARow
from colocube_firmware.common.words import Text
from colocube_firmware.kits.pages import Cause, CodeBook, Pages, Tally, Teaching

G = TypeVar("G", bound=InARow)
NOT_THE_BOOKS = Cause(Text("Not the book's press"), Text("Strike: not what the code book says."))


class BookPages(Pages[G]):
    pitch = Text("Crack the cube against the clock. One of you sees it; the others hold the code book.")
    keeps_dial = True

    @abstractmethod
    def code_book(self, seed: int) -> CodeBook: ...

    def score(self, game: G | None, needed: int) -> Sequence[Tally]:
        return [Tally(Text("Right in a row"), game.streak if game else 0, needed)]

    def taught_book(self, teaching: Teaching, cube: Cube) -> dict[str, Any]:
        """The facts for book_steps.js: the entries round that cube, and the whole book if it is public."""
        entries = self.code_book(teaching.book).entries
        return {
            "book": {"mark": book_mark(teaching.book), "entries": entries} if teaching.public else None,
            "entries": {
                near: entry
                for near, entry in entries.items()
                if abs(near.color - cube.color) <= 1 and abs(near.number - cube.number) <= 1
            },
        }
