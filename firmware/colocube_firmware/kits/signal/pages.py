"""What the web pages show of Signal."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from colocube_engine import Rules, signal_book
from colocube_engine.events import Judged, Named, RunEvent
from colocube_engine.modules.signal import Signal
from colocube_firmware.common.words import Text, ngettext
from colocube_firmware.kits.pages import Cause, CodeBook, Lesson, Recap, Script, Spot, Teaching, Typed
from colocube_firmware.kits.parts.book_pages import NOT_THE_BOOKS, BookPages
from colocube_firmware.kits.parts.round_pages import MISJUDGED, WHO_WON, check_round, sums, taught_round
from colocube_firmware.kits.signal.manual import example


class SignalPages(BookPages[Signal]):
    causes: ClassVar[Mapping[str, Cause]] = {"wrong_press": NOT_THE_BOOKS, "wrong_judgement": MISJUDGED}
    how = Text("The team answers each cube from the code book, then works out which one won.")
    no_recap = Text("How each round went appears here.")

    def goal(self, rules: Rules, needed: int, time: str) -> Sequence[Text]:
        return [
            ngettext("{n} right round in {time}", "{n} right rounds in a row, in {time}", needed, time=time)
        ]

    def step(self, game: Signal) -> tuple[Text, Text]:
        if game.player:
            return Text("Who won the round?"), Text(
                "This is your cube. Work out both values. "
                "Press back if yours is higher, and front if theirs is."
            )
        return Text("Answer this cube"), Text(
            "The manual's code book gives your cube. "
            "The button you press, and the second you press it on, name it."
        )

    def question(self, game: Signal) -> Text:
        return WHO_WON if game.player else Text("Which cube answers it?")

    def spots(self, game: Signal, needed: int) -> Sequence[Spot]:
        return [
            Spot("cube", Text("Opponent"), game.opponent),
            self.score_spot(game, needed),
            Spot("cube", Text("Team"), game.player),
        ]

    def recap(self, press: RunEvent, after: Sequence[RunEvent], game: Signal | None) -> Recap | None:
        if isinstance(press, Named):
            return None
        return Recap(Text("Last round"), isinstance(press, Judged), script=sums(press, game))

    def lesson(self, teaching: Teaching) -> Lesson:
        taught = example(signal_book(teaching.book))
        facts = taught_round(*taught) | self.taught_book(teaching, taught.theirs)
        return Lesson(script=Script("signal/expert.js", facts))

    def check(self, typed: Typed) -> Any:
        return check_round(typed)

    def code_book(self, seed: int) -> CodeBook:
        answers = {cube: str(answer) for cube, answer in signal_book(seed).items()}
        return CodeBook("the cube to answer with", answers, answers)
