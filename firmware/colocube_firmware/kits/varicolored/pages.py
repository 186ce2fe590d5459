"""What the web pages show of Varicolored Cube. Only the game master is told what the subject is."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from colocube_engine import Rules
from colocube_engine.events import Moved, RunEvent, Strike
from colocube_engine.modules.varicolored import QUESTIONS, Varicolored
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.kits.pages import Cause, Fact, Lesson, Pages, Recap, Spot, Teaching
from colocube_firmware.kits.varicolored.lesson import lesson
from colocube_firmware.kits.varicolored.manual import summary
from colocube_firmware.kits.varicolored.nouns import KIND_WORDS, named

_SUBJECT = Text("The subject")
_ON_SHOW = {"subject": _SUBJECT, "question": Text("A question"), "accepted": Text("An accepted question")}
_WENT = {
    "passed": Text("It did not fit."),
    "accepted": Text("It fits."),
    "answered": Text("That was the right answer."),
}


class VaricoloredPages(Pages[Varicolored]):
    causes: ClassVar[Mapping[str, Cause]] = {
        "false_fit": Cause(Text("Accepted a question that did not fit"), Text("Strike: {cube} did not fit.")),
        "missed_fit": Cause(Text("Passed over a question that fitted"), Text("Strike: {cube} did fit.")),
        "wrong_answer": Cause(Text("Wrong answer"), Text("Strike: the wrong answer to {cube}.")),
    }
    how = Text(
        "The first cube stands for a subject, and the next ones ask about it. BACK is yes; FRONT is no."
    )
    no_recap = Text("How each press went appears here.")

    def goal(self, rules: Rules, needed: int, time: str) -> Sequence[Text]:
        return [summary(rules)]

    def step(self, game: Varicolored) -> tuple[Text, Text]:
        if game.stage == "subject":
            how = Text("The manual says what it stands for. Remember that, and press either button.")
        elif game.stage == "question":
            how = Text(
                "Press BACK if its colour and its number are both of the subject's kind, or else FRONT."
            )
        elif QUESTIONS[game.cube.number].needs_serial:
            how = Text(
                "The cube spells the serial number: turn it to see its side, or wait if it has no side "
                "panels. Then press BACK for yes, or FRONT for no."
            )
        else:
            how = Text("The manual says what its number asks. Press BACK for yes, or FRONT for no.")
        return self.question(game), how

    def question(self, game: Varicolored) -> Text:
        return {
            "subject": Text("What is the subject?"),
            "question": Text("Does this question fit?"),
            "accepted": Text("It fits. Is the answer yes or no?"),
        }[game.stage]

    def facts(self, game: Varicolored | None, needed: int) -> Sequence[Fact]:
        score = super().facts(game, needed)
        if game is None:
            return score
        return [
            *score,
            Fact("subject", _SUBJECT, named(game.subject), KIND_WORDS[game.subject.kind]),
            Fact("serial", pgettext("a heading", "Serial number"), game.serial),
        ]

    def spots(self, game: Varicolored, needed: int) -> Sequence[Spot]:
        return [Spot("prop", _ON_SHOW[game.stage]), self.score_spot(game, needed), Spot("text", self.how)]

    def recap(self, press: RunEvent, after: Sequence[RunEvent], game: Varicolored | None) -> Recap | None:
        if isinstance(press, Strike):
            return Recap(Text("Last press"), cube=press.cube)
        if isinstance(press, Moved) and press.move in _WENT:
            return Recap(Text("Last press"), right=True, cube=press.game.cube, line=_WENT[press.move])
        return None

    def lesson(self, teaching: Teaching) -> Lesson:
        return lesson(teaching.look)
