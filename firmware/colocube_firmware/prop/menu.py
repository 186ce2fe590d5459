"""The operator's menu, for a prop with no phone at hand: front steps, back changes."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from colocube_engine import Color, Half, NotNow
from colocube_firmware.model import commands
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.prop.activity import Activity, Scene, due, earliest
from colocube_firmware.prop.address import Spelling
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.signs import sign_picture
from colocube_hardware.debounce import LOCKOUT
from colocube_hardware.digits import Digits

if TYPE_CHECKING:
    from colocube_firmware.prop.state import Prop

HOLD_SECONDS = 5
CLOSES_BY_ITSELF = 15.0
_SECOND_HAND_SECONDS = 1.0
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


class _HeldBack(NamedTuple):
    activity: Activity
    half: Half
    own_hold: bool
    decides_at: float


class MenuHold:
    """Holding both buttons opens the menu, or leaves a game.

    The hold begins with a press, which must do nothing else.
    """

    def __init__(self, prop: "Prop") -> None:
        self._prop = prop
        self._waiting: _HeldBack | None = None
        self._moved_at = float("-inf")
        self._mover: Half | None = None
        self._before_move: RunRecord | None = None

    @property
    def hands(self) -> set[str]:
        """The buttons that are down, less any that is stuck there."""
        return {name for name in self._prop.buttons_down if f"{name}_button" not in self._prop.faults}

    @property
    def changes_at(self) -> float | None:
        in_doubt = self._before_move and len(self.hands) < 2
        decides_at = self._waiting.decides_at if self._waiting else None
        return earliest(decides_at, self._moved_at + LOCKOUT if in_doubt else None)

    @property
    def began_with_move(self) -> bool:
        """The button that made the last move has not been let go since."""
        return self._mover is not None

    @property
    def before_move(self) -> RunRecord | None:
        """The run without its last move, for as long as opening the menu would take that back."""
        before, record = self._before_move, self._prop.record
        same_run = before and record and record.opening is before.opening
        return before if same_run and self._prop.playing else None

    def note_move(self, before: RunRecord, half: Half, at: float) -> None:
        self._moved_at, self._mover = at, half
        self._before_move = before if self._prop.config.prop.menu else None

    def tick(self, now: float) -> None:
        hands = self.hands
        if self._mover not in hands:
            self._mover = None
        if self._prop.guest or (len(hands) < 2 and due(now, self._moved_at + LOCKOUT)):
            self._before_move = None

    def holds_back(self, activity: Activity, half: Half, at: float) -> bool:
        own_hold = activity.awaits_hold(at)
        if waits := own_hold or (self._prop.config.prop.menu and activity.starts_runs):
            self._waiting = _HeldBack(activity, half, own_hold, at + _SECOND_HAND_SECONDS)
        return waits

    def let_through(self, activity: Activity, now: float, fresh: Half | None = None) -> Half | None:
        """The press that was held back, once it is let go or has stayed alone.

        `fresh` is a button that is down only because of a newer press.
        """
        if self._waiting is None:
            return None
        (pressed_in, half, own_hold, decides_at), down = self._waiting, self.hands - {fresh}
        # A slap on both buttons may start a run, but a hold that is given up must not make a move.
        if half in down and not due(now, decides_at) and not (own_hold and len(down) == 2):
            return None
        self._waiting = None
        return half if pressed_in is activity and len(down) < 2 else None

    def opens_menu(self, seconds: int, at: float) -> bool:
        prop = self._prop
        if seconds != HOLD_SECONDS or not prop.config.prop.menu:
            return False
        # In a run the first contact had to count as a move, since its second would have passed.
        if prop.record and prop.guest is None and self._moved_at >= at - seconds - LOCKOUT:
            with suppress(NotNow):
                prop.do(commands.TakeBack(), at)
        prop.play(Cue.PRESS, at)
        prop.open(Menu(prop, at), at)
        return True
