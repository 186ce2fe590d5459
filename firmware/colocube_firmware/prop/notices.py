"""What the prop shows its owner in place of everything but a running game. A reset doesn't send it away."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from colocube_engine import Color, Half
from colocube_firmware.model.commands import Command
from colocube_firmware.prop.activity import Activity, Scene, Stage
from colocube_firmware.prop.address import Spelling
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.signs import sign_picture
from colocube_hardware.digits import Digits
from colocube_hardware.layout import DARK

HOLD_SECONDS = 2


@dataclass(frozen=True)
class ShowClaimCode(Command):
    """No command here has a name, so no transport can send one. None takes the code away."""

    code: str | None = field(repr=False)


@dataclass(frozen=True)
class BeginServicing(Command):
    after_press: bool = False


class EndServicing(Command):
    pass


class ClaimCode(Activity):
    """A press spells the prop's address, which a new owner may not know either."""

    name = "unclaimed"

    def __init__(self, stage: Stage, now: float, code: str) -> None:
        super().__init__(stage, now)
        self._code = Digits.text(code)
        self._spelling: Spelling | None = None
        self._view = {"holds": 0}

    def press(self, half: Half, second: int | None, now: float) -> None:
        self._spelling = None if self._spelling else Spelling(now)

    def hold(self, seconds: int, now: float) -> None:
        if seconds == HOLD_SECONDS:
            self.stage.play(Cue.PRESS, now)
            self._spelling, self._view = None, {"holds": self._view["holds"] + 1}

    def tick(self, now: float) -> None:
        if self._spelling and now >= self._spelling.ends_at - 1e-6:
            self._spelling = None

    def scene(self, now: float) -> Scene:
        scene = Scene(DARK, Digits.text("CodE"))
        return self._spelling.over(scene, now) if self._spelling else scene._replace(secret=self._code)

    def view(self) -> Mapping[str, int]:
        return self._view


class Servicing(Activity):
    """The system is about to be changed or stopped, so no run may start."""

    name = "servicing"

    def __init__(self, stage: Stage, now: float, after_press: bool) -> None:
        super().__init__(stage, now)
        self._view = {"awaits_press": after_press}

    @property
    def bars_runs(self) -> bool:
        """Until somebody presses, the room's next team comes first."""
        return not self._view["awaits_press"]

    def press(self, half: Half, second: int | None, now: float) -> None:
        record = self.stage.record
        if not self.bars_runs and (record is None or record.run.over):
            self.stage.play(Cue.PRESS, now)
            self._view = {"awaits_press": False}

    def scene(self, now: float) -> Scene:
        if self.bars_runs:
            return Scene(DARK, Digits.text("bUSy"))
        return Scene(sign_picture("?", Color.YELLOW, self.stage.look), Digits.text("PUSH"))

    def view(self) -> Mapping[str, bool]:
        return self._view
