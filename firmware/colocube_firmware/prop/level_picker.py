"""Picking a level: front steps, back starts. Left alone, it starts the level that is showing.

It opens on the level that is planned for the next run, if one is.

With the dice on offer it closes instead: whoever is looking for them doesn't want a puzzle.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from colocube_engine import Color, Half
from colocube_firmware.config import Config
from colocube_firmware.model.commands import Command, Dice, Start
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.prop.activity import Activity, Scene, Stage, due
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.signs import sign_picture
from colocube_hardware.digits import Digits

STARTS_BY_ITSELF = 6.0  # longer than the menu's hold, which begins with a press
CLOSES_BY_ITSELF = 30.0


class _Choice(NamedTuple):
    name: str
    label: str
    sign: str
    color: Color
    command: Command


_DICE = _Choice("dice", "dICE", "D", Color.CYAN, Dice())


def number_of(level: Level, config: Config) -> int:
    """What the display calls it. One that only the game master can choose comes after those on offer."""
    offer = config.prop.offer
    return (offer.index(level) if level in offer else len(offer)) + 1


def _level_choice(level: Level, config: Config) -> _Choice:
    number = number_of(level, config)
    return _Choice(level, f"L- {number}", str(number), LEVELS[level].color, Start(level=level))


class LevelPicker(Activity):
    name = "levels"

    def __init__(self, stage: Stage, now: float) -> None:
        super().__init__(stage, now)
        config = stage.config
        first = stage.next_run.level or config.first_offered
        levels = list(dict.fromkeys([*config.offered, first]))
        choices = [_level_choice(level, config) for level in levels] + [_DICE] * config.prop.dice
        self._choices = choices[levels.index(first) :] + choices[: levels.index(first)]
        self._patience = CLOSES_BY_ITSELF if config.prop.dice else STARTS_BY_ITSELF

    def starts_clock(self) -> bool:
        return True

    def press(self, half: Half, second: int | None, now: float) -> None:
        self.stage.play(Cue.PRESS, now)
        if half == "front":
            self._choices.append(self._choices.pop(0))
        else:
            self.stage.do(self._choices[0].command, now)

    def hold(self, seconds: int, now: float) -> None:
        self.pressed_at = now

    def tick(self, now: float) -> None:
        if not due(now, self.pressed_at + self._patience):
            return
        if _DICE in self._choices:
            self.stage.open(None, now)
        else:
            self.stage.do(self._choices[0].command, now)

    def scene(self, now: float) -> Scene:
        choice = self._choices[0]
        picture = sign_picture(choice.sign, choice.color, self.stage.look)
        return Scene(picture, Digits.text(choice.label), self.pressed_at + self._patience)

    def view(self) -> Mapping[str, Any]:
        return {"choice": self._choices[0].name}
