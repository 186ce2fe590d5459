"""Echo on the web pages. None but the game master's tells more of a sequence than the LEDs do."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from colocube_engine import Half, Rules
from colocube_engine.events import Moved, RunEvent, Strike
from colocube_engine.message import HALVES
from colocube_engine.modules.echo import Echo
from colocube_firmware.common.words import Text, listed, pgettext
from colocube_firmware.kits.echo import pictures
from colocube_firmware.kits.echo.manual import summary
from colocube_firmware.kits.pages import Cause, Choice, Lesson, Pages, Recap, Step, Tally, Teaching
from colocube_firmware.kits.parts.nouns import HALF


class EchoPages(Pages[Echo]):
    causes: ClassVar[Mapping[str, Cause]] = {
        "wrong_step": Cause(Text("Wrong step in the sequence"), Text("Strike: the other half had lit."))
    }
    pitch = Text("Watch the cube light up, and copy it with the two buttons. You need no manual.")
    how = Text(
        "Watch the halves light. At the two arrows, press them in the same order. Wait to see it again."
    )
    no_recap = Text("How each round went appears here.")

    def goal(self, rules: Rules, needed: int, time: str) -> Sequence[Text]:
        return [summary(rules), *super().goal(rules, needed, time)]

    def step(self, game: Echo) -> tuple[Text, Text]:
        return self.question(game), self.how

    def question(self, game: Echo) -> Text:
        return Text("Watch, then copy the lights")

    def score(self, game: Echo | None, needed: int) -> Sequence[Tally]:
        return [tally._replace(title=Text("Sequences copied")) for tally in super().score(game, needed)]

    def recap(self, press: RunEvent, after: Sequence[RunEvent], game: Echo | None) -> Recap | None:
        if isinstance(press, Moved) and press.move == "repeated":
            line = Text("Sequence {number} was copied.", number=len(press.game.sequence))
            return Recap(Text("Last sequence"), right=True, line=line)
        return Recap(Text("Last sequence")) if isinstance(press, Strike) else None

    def lesson(self, teaching: Teaching) -> Lesson:
        watch = Text("The eye means that the cube is about to play. Keep your hands off the buttons.")
        steps = [Step(Text("Watch"), watch, pictures.watch(teaching.look)), *map(_light, HALVES), _turn()]
        return Lesson(steps, Text("If you miss a sequence, press nothing. The cube plays it again."))


def _light(lit: Half) -> Step:
    told = Text("The lit half is the one by the {half} button.", half=HALF[lit])
    choices = [Choice(HALF[half], half == lit, told) for half in HALVES]
    return Step(
        Text("A light"), Text("Which button does this light mean?"), pictures.step(lit), None, choices
    )


def _turn() -> Step:
    text = Text(
        "Say that the front lit, went dark and lit again, and then the back lit. What do you press now?"
    )
    told = Text("Each light is one press, even when the same half lights twice.")
    front, back = HALF["front"], HALF["back"]
    tries = {(front, back): False, (front, front, back): True, (back, front, front): False}
    choices = [Choice(listed(presses), right, told) for presses, right in tries.items()]
    return Step(pgettext("Echo", "Your turn"), text, pictures.your_turn(3, 0), None, choices)
