"""Between runs: a still cube, or the attract animation."""

from colocube_engine import Half
from colocube_firmware.model import faults
from colocube_firmware.model.commands import Start
from colocube_firmware.prop.activity import Activity, Scene, earliest
from colocube_firmware.prop.level_picker import LevelPicker
from colocube_firmware.render.attract import attract
from colocube_firmware.render.canvas import AMBER
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.idle_looks import idle_look
from colocube_firmware.render.signs import idle_picture
from colocube_hardware.digits import Digits

_CODE_SECONDS = 2


class Idle(Activity):
    name = "idle"

    def starts_clock(self) -> bool:
        return True

    def press(self, half: Half, second: int | None, now: float) -> None:
        prop = self.stage.config.prop
        if not prop.start_on_press:
            return
        if prop.levels or prop.dice:
            self.stage.play(Cue.PRESS, now)
            self.stage.open(LevelPicker(self.stage, now), now)
        else:
            self.stage.do(Start(), now)

    def scene(self, now: float) -> Scene:
        stage, age = self.stage, now - self.opened_at
        theme, attracts = stage.config.theme, stage.config.prop.attract
        digits = Digits.text("PLAY") if attracts else Digits.clock(stage.next_run.rules(stage.config).time)
        if theme.idle_look != "plain":
            picture, next_frame = idle_look(theme.idle_look, age, theme.accent_rgb or AMBER)
            scene = Scene(picture, digits, self.opened_at + next_frame)
        elif attracts:
            picture, next_frame = attract(age, stage.look)
            scene = Scene(picture, digits, self.opened_at + next_frame)
        else:
            scene = Scene(idle_picture(stage.look, fault=faults.visible(stage.faults)), digits)

        codes = sorted({faults.CODES[part] for part in stage.faults if part in faults.CODES})
        if not codes:
            return scene
        slot = int((age + 1e-6) // _CODE_SECONDS)
        turns = [*map(Digits.text, codes), scene.digits]
        until = earliest(scene.until, self.opened_at + (slot + 1) * _CODE_SECONDS)
        return Scene(scene.picture, turns[slot % len(turns)], until)
