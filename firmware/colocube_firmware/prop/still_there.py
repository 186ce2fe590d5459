"""The warning, "Still there?", before a game that nobody is playing is given up."""

from math import ceil

from colocube_engine import Color
from colocube_firmware.prop.activity import Scene, Stage, due, earliest
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.signs import sign_picture

WARNING_SECONDS = 30


class StillThere:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._changes_at: float | None = None
        self.seconds_left: int | None = None
        """While the warning is on."""

    def tick(self, gives_up_at: float | None, now: float) -> None:
        before, self.seconds_left, self._changes_at = self.seconds_left, None, None
        if gives_up_at is None or due(now, gives_up_at):
            return
        self._changes_at = gives_up_at - min(
            WARNING_SECONDS, (self._stage.config.prop.abandon_after or 0) // 2
        )
        if due(now, self._changes_at):
            self.seconds_left = left = ceil(gives_up_at - now - 1e-6)
            self._changes_at = gives_up_at - left + 1
            if left != before and (before is None or left % 10 == 0):
                self._stage.play(Cue.STILL_THERE, now)

    def answer(self) -> bool:
        """A press has come. True if the warning was on."""
        was_on, self.seconds_left = self.seconds_left is not None, None
        return was_on

    def over(self, scene: Scene) -> Scene:
        if self.seconds_left is not None and self.seconds_left % 2 == 0:
            scene = scene._replace(picture=sign_picture("?", Color.YELLOW, self._stage.look))
        return scene._replace(until=earliest(scene.until, self._changes_at))
