"""The operator's menu, for a prop with no phone at hand: front steps, back changes."""

from typing import NamedTuple

from colocube_engine import Color, Half
from colocube_firmware.model import commands
from colocube_firmware.prop.activity import Activity, Scene, Stage, due
from colocube_firmware.prop.address import Spelling
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.signs import sign_picture
from colocube_hardware.digits import Digits

HOLD_SECONDS = 5
CLOSES_BY_ITSELF = 15.0
NEW_DAY_WITHIN = 120.0
"""Of power-on. Later, whoever holds the buttons may be a visitor, who must not clear the scores."""
_SECOND_HAND_SECONDS = 1.0
_BRIGHTNESS_STEPS = (20, 40, 60, 80, 100)


class _Item(NamedTuple):
    label: str
    sign: str
    command: commands.Command | None
    closes: bool = True


_NEW_DAY = _Item("dAy", "D", commands.NewDay())
_ADDRESS = _Item("IP", "IP", None)


class Menu(Activity):
    name = "menu"
    _place = 0
    _spelling: Spelling | None = None

    def __init__(self, stage: Stage, now: float, on_for: float) -> None:
        super().__init__(stage, now)
        self._new_day = [_NEW_DAY] if on_for <= NEW_DAY_WITHIN else []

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
            *self._new_day,
            _ADDRESS,
        )
        return items[self._place % len(items)]


class _HeldBack(NamedTuple):
    activity: Activity
    half: Half
    own_hold: bool
    decides_at: float


class MenuHold:
    """Holding both buttons opens the menu, or leaves a game, unless a run's clock is going.

    The hold begins with a press, which must do nothing else.
    """

    def __init__(self) -> None:
        self._waiting: _HeldBack | None = None
        self._down_in_play: set[str] = set()

    @property
    def changes_at(self) -> float | None:
        return self._waiting.decides_at if self._waiting else None

    @property
    def began_in_play(self) -> bool:
        """Hands that were down as a run ended must not clear its result."""
        return bool(self._down_in_play)

    def watch(self, hands: set[str], running: bool) -> None:
        self._down_in_play = hands if running else self._down_in_play & hands

    def holds_back(self, activity: Activity, half: Half, has_menu: bool, at: float) -> bool:
        own_hold = activity.awaits_hold(at)
        if waits := own_hold or (has_menu and activity.starts_clock()):
            self._waiting = _HeldBack(activity, half, own_hold, at + _SECOND_HAND_SECONDS)
        return waits

    def let_through(self, activity: Activity, down: set[str], now: float) -> Half | None:
        """The press that was held back, once it is let go or has stayed alone."""
        if self._waiting is None:
            return None
        pressed_in, half, own_hold, decides_at = self._waiting
        # A slap on both buttons may start a run, but a hold that is given up must not make a move.
        if half in down and not due(now, decides_at) and not (own_hold and len(down) == 2):
            return None
        self._waiting = None
        return half if pressed_in is activity and len(down) < 2 else None
