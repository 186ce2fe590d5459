"""A question with a few answers: front steps, back confirms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from colocube_engine import Color, Half
from colocube_engine.dice import Game, Words
from colocube_firmware.common.words import Text
from colocube_firmware.dice.views import Json, game_view, option_view
from colocube_firmware.prop.activity import Activity, Scene, Stage
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.signs import sign_picture
from colocube_hardware.digits import Digits


class Answer(NamedTuple):
    label: str
    sign: str
    words: Text | Words
    game: Game | None
    """Whose rules the spectators see meanwhile."""
    then: Callable[[float], None]


class Picker(Activity):
    def __init__(
        self, stage: Stage, now: float, step: str, question: Text, answers: Sequence[Answer], first: int = 0
    ) -> None:
        super().__init__(stage, now)
        self._step, self._question, self._answers = step, question, answers
        self._point_at(first)

    def press(self, half: Half, second: int | None, now: float) -> None:
        self.stage.play(Cue.PRESS, now)
        if half == "front":
            self._point_at((self._chosen + 1) % len(self._answers))
        else:
            self._answers[self._chosen].then(now)

    def scene(self, now: float) -> Scene:
        answer = self._answers[self._chosen]
        return Scene(sign_picture(answer.sign, Color.CYAN, self.stage.look), Digits.text(answer.label))

    def view(self) -> Json:
        return self._view

    def _point_at(self, chosen: int) -> None:
        self._chosen, game = chosen, self._answers[chosen].game
        self._view = {
            "step": self._step,
            "game": game and game_view(game),
            "question": self._question,
            "options": [option_view(answer.label, answer.words) for answer in self._answers],
            "chosen": chosen,
        }
