"""What the web pages show of Discolored. Only the game master is told the strips and the position."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from colocube_engine import Rules
from colocube_engine.modules.discolored import HIDDEN, Discolored, right_position
from colocube_firmware.common.words import Text, listed
from colocube_firmware.kits.discolored.lesson import lesson
from colocube_firmware.kits.discolored.manual import WAYS, summary
from colocube_firmware.kits.pages import Cause, Fact, Lesson, Pages, Spot, Tally, Teaching


class DiscoloredPages(Pages[Discolored]):
    causes: ClassVar[Mapping[str, Cause]] = {
        "wrong_submission": Cause(
            Text("Wrong submission"), Text("Strike: at least one of the six answers was wrong.")
        )
    }
    how = Text("Explore six hidden strips of colours, and then submit one colour from each.")

    def goal(self, rules: Rules, needed: int, time: str) -> Sequence[Text]:
        return [summary(rules)]

    def step(self, game: Discolored) -> tuple[Text, Text]:
        if game.submitting:
            how = Text("FRONT moves along the strip, and BACK gives its answer. The sixth answer is judged.")
        else:
            how = Text(
                "FRONT moves along a strip, unseen. BACK leaves it and shows the colour that was there. "
                "Six BACKs in a row begin the submission."
            )
        return self.question(game), how

    def question(self, game: Discolored) -> Text:
        if game.submitting:
            return Text("Submitting: which colour for strip {strip}?", strip=game.cube.number)
        return Text("Exploring: which six strips are hidden?")

    def score(self, game: Discolored | None, needed: int) -> Sequence[Tally]:
        """Right or wrong, since only the sixth answer tells."""
        return [Tally(Text("Answers given"), len(game.answers) if game else 0, HIDDEN)]

    def facts(self, game: Discolored | None, needed: int) -> Sequence[Fact]:
        score = super().facts(game, needed)
        if game is None:
            return score
        wanted = [right_position(game.values, strip) + 1 for strip in range(HIDDEN)]
        strip, position = game.place
        where = Text("strip {strip}, position {position}", strip=strip + 1, position=position + 1)
        return [
            *score,
            Fact("strips", Text("The strips’ values"), listed(game.values)),
            Fact("wanted", Text("Right positions"), listed(wanted)),
            Fact("place", Text("Where the cube is"), where, WAYS[game.facing]),
        ]

    def spots(self, game: Discolored, needed: int) -> Sequence[Spot]:
        _, how = self.step(game)
        return [Spot("prop", Text("On the cube")), self.score_spot(game, needed), Spot("text", how)]

    def lesson(self, teaching: Teaching) -> Lesson:
        return lesson(teaching.look)
