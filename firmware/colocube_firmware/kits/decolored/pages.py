"""What the web pages show of Decolored."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from colocube_engine import Rules
from colocube_engine.modules.decolored import Decolored
from colocube_firmware.common.words import Text, listed
from colocube_firmware.kits.decolored.lesson import lesson
from colocube_firmware.kits.decolored.manual import WAYS
from colocube_firmware.kits.pages import Cause, Fact, Lesson, Pages, Tally, Teaching


class DecoloredPages(Pages[Decolored]):
    causes: ClassVar[Mapping[str, Cause]] = {
        "missed_turn": Cause(Text("Missed turn"), Text("Strike: they stepped where they had to turn.")),
        "wrong_turn": Cause(Text("Wrong turn"), Text("Strike: they turned where they had to step.")),
    }
    pitch = Text("Walk the cube home against the clock. One of you sees it; the others hold the map.")
    how = Text("FRONT steps across the manual’s map. On a cell of the cube’s colour, BACK turns it.")

    def goal(self, rules: Rules, needed: int, time: str) -> Sequence[Text]:
        return [Text("One walk round the map within {time}", time=time)]

    def step(self, game: Decolored) -> tuple[Text, Text]:
        if game.walker.steps:
            return self.question(game), self.how
        return Text("Find the start cell"), Text(
            "Watch the cube, its sides too, for two amber numbers: the minutes, and the modules after a ×. "
            "The manual tells which cell of its map they give."
        )

    def question(self, game: Decolored) -> Text:
        return Text("Step or turn?") if game.walker.steps else Text("Where does the walk start?")

    def score(self, game: Decolored | None, needed: int) -> Sequence[Tally]:
        """With no total, since the walk's length would be a clue."""
        return [Tally(Text("Steps taken"), game.walker.steps if game else 0)]

    def facts(self, game: Decolored | None, needed: int) -> Sequence[Fact]:
        if game is None:
            return super().facts(game, needed)
        walker, straights = game.walker, game.first.straights()
        facing = Text("facing {way}", way=WAYS[walker.facing])
        return [
            Fact("steps", Text("Steps taken"), walker.steps, Text("of {needed}", needed=sum(straights))),
            Fact("cell", Text("Cell on the map"), walker.cell, facing),
            Fact("walk", Text("Steps between turns"), listed(straights)),
        ]

    def lesson(self, teaching: Teaching) -> Lesson:
        return lesson(teaching.look)
