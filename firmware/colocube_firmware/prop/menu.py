"""The operator's menu, for a prop with no phone at hand: front steps, back changes."""

from typing import NamedTuple

from colocube_engine import Color, Half
from colocube_firmware.model import commands
from colocube_firmware.prop.activity import Activity, Scene, due
from colocube_firmware.prop.address import Spelling
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.signs import sign_picture
from colocube_hardware.digits import Digits

HOLD_SECONDS = 5
CLOSES_BY_ITSELF = 15.0
_BRIGHTNESS_STEPS = (20, 40, 60, 80, 100)


class _Item(NamedTuple):
    label: str
    sign: str
    command: commands.Command | None
    closes: bool = True


_ADDRESS = _Item("IP", "IP", None)


class Menu(Activity):
    name = "menu"
    _place = 0
    _spelling: Spelling | None = None

    def press(self, half: Half, second: int | None, now: float) -> None:
        self._spelling = None
        if half == "front":
            self._place += 1
        elif self._item() is _ADDRESS:
            self._spelling = Spelling(now)
            self.pressed_at = self._spelling.ends_at
        else:
            item = self._item()
            if item.command:
                self.stage.do(item.command, now)
            if item.closes:
                self.stage.open(None, now)
        self.stage.play(Cue.PRESS, now)

    def tick(self, now: float) -> None:
        if due(now, self.pressed_at + CLOSES_BY_ITSELF):
            self.stage.open(None, now)

    def scene(self, now: float) -> Scene:
        item = self._item()
        picture = sign_picture(item.sign, Color.BLUE, self.stage.look)
        scene = Scene(picture, Digits.text(item.label), self.pressed_at + CLOSES_BY_ITSELF)
        return self._spelling.over(scene, now) if self._spelling else scene

    def _item(self) -> _Item:
        muted, _, brightness = self.stage.controls
        brighter = next((step for step in _BRIGHTNESS_STEPS if step > brightness), _BRIGHTNESS_STEPS[0])
        # The harmless item comes first, in case players find their way in.
        items = (
            _Item("donE", "OK", None),
            _Item("SOFF" if muted else "S On", "S", commands.Unmute() if muted else commands.Mute(), False),
            _Item(f"b{brightness:3}", "B", commands.SetBrightness(brighter), False),
            _Item("StOP", "X", commands.Reset()),
            _Item("dAy", "D", commands.NewDay()),
            _ADDRESS,
        )
        return items[self._place % len(items)]
