"""What the web pages show of Lookup."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from colocube_engine import Rules, lookup_book
from colocube_engine.events import Matched, RunEvent, Strike
from colocube_engine.modules.lookup import Lookup
from colocube_firmware.common.words import Text, ngettext
from colocube_firmware.kits.lookup.manual import example
from colocube_firmware.kits.pages import Cause, CodeBook, Lesson, Recap, Script, Spot, Teaching
from colocube_firmware.kits.parts.book_pages import NOT_THE_BOOKS, BookPages


class LookupPages(BookPages[Lookup]):
    causes: ClassVar[Mapping[str, Cause]] = {"wrong_press": NOT_THE_BOOKS}
    how = Text("For each cube, the code book says which button to press, and when.")
    no_recap = Text("How each press went appears here.")

    def goal(self, rules: Rules, needed: int, time: str) -> Sequence[Text]:
        return [
            ngettext("{n} right press in {time}", "{n} right presses in a row, in {time}", needed, time=time)
        ]

    def step(self, game: Lookup) -> tuple[Text, Text]:
        return Text("Look this cube up"), Text(
            "Its box in the manual gives a button and a digit. "
            "Press that button while the countdown ends in that digit."
        )

    def question(self, game: Lookup) -> Text:
        return Text("Which button, and when?")

    def spots(self, game: Lookup, needed: int) -> Sequence[Spot]:
        cube = Spot("cube", Text("On the cube"), game.opponent)
        return [cube, self.score_spot(game, needed), Spot("text", self.how)]

    def recap(self, press: RunEvent, after: Sequence[RunEvent], game: Lookup | None) -> Recap:
        assert isinstance(press, Matched | Strike)
        second = f":{press.second:02}"
        line = Text("{key} at {second}", key=press.half.upper(), second=second)
        return Recap(Text("Last press"), isinstance(press, Matched), cube=press.cube, line=line)

    def lesson(self, teaching: Teaching) -> Lesson:
        cube = example(lookup_book(teaching.book))
        return Lesson(script=Script("lookup/expert.js", {"cube": cube, **self.taught_book(teaching, cube)}))

    def code_book(self, seed: int) -> CodeBook:
        codes = lookup_book(seed)
        return CodeBook(
            "the button to press, and the countdown's last digit",
            {cube: code._asdict() for cube, code in codes.items()},
            {cube: f"{code.half} {code.digit}" for cube, code in codes.items()},
        )
