"""Holds a pattern on the cube while the owner lines the panels up. The settings stay as they are."""

from dataclasses import dataclass

from colocube_firmware.model.commands import Command
from colocube_firmware.prop.activity import Activity, Scene, Stage, due
from colocube_firmware.prop.lining_up import Question
from colocube_firmware.prop.selftest import face_label
from colocube_hardware.chain import as_seen
from colocube_hardware.digits import Digits

SHOWN_FOR = 180.0


@dataclass(frozen=True)
class ShowPattern(Command):
    """No command here has a name, so only the owner's page can send them."""

    question: Question


class EndChecks(Command):
    """Send the pattern or the self-test away, and leave all else alone."""


@dataclass(frozen=True)
class TryLock(Command):
    released: bool


class Pattern(Activity):
    name = "lining_up"

    def __init__(self, stage: Stage, now: float, question: Question) -> None:
        super().__init__(stage, now)
        self._drawn_for = stage.config.cube
        # Drawn askew, so that the settings in force send what the believed wiring would.
        picture = as_seen(question.picture, question.cube, self._drawn_for)
        digits = face_label(question.face) if question.face else Digits.text(" ALL")
        self._scene = Scene(picture, digits, now + SHOWN_FOR)

    def tick(self, now: float) -> None:
        if due(now, self.opened_at + SHOWN_FOR) or self.stage.config.cube != self._drawn_for:
            self.stage.open(None, now)

    def scene(self, now: float) -> Scene:
        return self._scene
