"""From raw edges to presses, holds, closings of the room's contacts, and faults. No I/O and no clock.

Every decision falls at a time computed from edge timestamps, and decisions are taken in that order, so
a late loop gets the same gestures as a punctual one. Feed every waiting edge before polling.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import Literal

from .rates import Rate, RateAlarm
from .wiring import INPUTS, InputName

ButtonName = Literal["front", "back"]
SwitchName = ButtonName | InputName
Problem = Literal["stuck", "chattering", "restless", "noisy"]  # with the last two, presses still count

# A switch is down once it has stayed closed, with no break, for longer than noise could keep it so.
SPIKE = 0.0052  # longer than any one spike
SHORTEST = 0.012  # from first contact: longer than two spikes end to end
STEADY_IN_NOISE = 0.03  # random spikes run together, so a wire that has just had one must prove more
NOISE_MEMORY = 2.0
INPUT_STEADY = 0.04  # nobody times a contact from the room
BOUNCE = 0.0105  # a press dates from the earliest contact this close before the last break
RELEASE = 0.02  # open for this much longer than closed is let go; less is bounce
INPUT_RELEASE = 0.15  # a relay that drops out, or a key that is jogged, has not opened
LOCKOUT = 0.3
DELIVERY = 0.001  # a poll leaves this long for an edge that is still on its way from the kernel
LONGEST_HOLD = 10
STUCK = 15.0
BURST = 20  # closings or spikes in one second: no hand is this fast
CHATTER = Rate(a_second=12, seconds=3)
HASTE = Rate(a_second=5, seconds=10)  # a worn switch, but it may be a hand
NOISE = Rate(a_second=3, seconds=3)


@dataclass(frozen=True, slots=True)
class Edge:
    button: SwitchName
    pressed: bool
    at: float
    at_start: bool = False  # found down at start-up: it can become stuck, but is no press and no hold


@dataclass(frozen=True, slots=True)
class Press:
    button: ButtonName
    at: float  # first contact


@dataclass(frozen=True, slots=True)
class HastyPress:
    """Within the lockout of the last press, so never an answer in the puzzle."""

    button: ButtonName
    at: float


@dataclass(frozen=True, slots=True)
class InputClosed:
    name: InputName
    at: float


@dataclass(frozen=True, slots=True)
class BothHeld:
    seconds: int
    at: float


@dataclass(frozen=True, slots=True)
class ButtonFault:
    button: SwitchName
    problem: Problem | None  # None: recovered


Gesture = Press | HastyPress | InputClosed | BothHeld | ButtonFault
_Timer = tuple[float, Callable[[], Gesture | None]]


class Debouncer:
    def __init__(self, inputs: Iterable[InputName] = ()) -> None:
        self._buttons = (_Switch("front"), _Switch("back"))
        self._switches = {switch.name: switch for switch in (*self._buttons, *map(_Switch, inputs))}
        self._last_press = -inf
        self._last_hold = (-inf, 0)  # when that hold began, and its seconds so far
        self._timer: _Timer | None = None

    @property
    def deadline(self) -> float | None:
        """When poll is next needed; None when only an edge can change anything."""
        return None if self._timer is None else self._timer[0] + DELIVERY

    @property
    def undecided_since(self) -> float | None:
        """The first contact of what may yet become a press."""
        return min((button.contacts[0] for button in self._buttons if button.contacts), default=None)

    def feed(self, edge: Edge) -> list[Gesture]:
        gestures = self._run_timers(edge.at, slack=0.0)
        self._switches[edge.button].move(edge)
        self._settle(gestures)
        return gestures

    def poll(self, now: float) -> list[Gesture]:
        return self._run_timers(now, slack=DELIVERY)

    def _run_timers(self, now: float, slack: float) -> list[Gesture]:
        gestures: list[Gesture] = []
        while self._timer is not None and self._timer[0] + slack <= now:
            gesture = self._timer[1]()
            if isinstance(gesture, Press):
                gesture = self._unless_locked_out(gesture)
            if gesture is not None:
                gestures.append(gesture)
            self._settle(gestures)
        return gestures

    def _unless_locked_out(self, press: Press) -> Press | HastyPress:
        if press.at - self._last_press < LOCKOUT:
            return HastyPress(press.button, press.at)
        self._last_press = press.at
        return press

    def _settle(self, gestures: list[Gesture]) -> None:
        timers = self._hold_timers()
        for switch in self._switches.values():
            if switch.problem != switch.reported:
                switch.reported = switch.problem
                gestures.append(ButtonFault(switch.name, switch.problem))
            timers += switch.timers()
        self._timer = min(timers, key=lambda timer: timer[0], default=None)

    def _hold_timers(self) -> list[_Timer]:
        since = max(switch.held_since for switch in self._buttons)
        seconds = self._last_hold[1] + 1 if self._last_hold[0] == since else 1
        if since == inf or seconds > LONGEST_HOLD:
            return []

        def held() -> BothHeld:
            self._last_hold = (since, seconds)
            return BothHeld(seconds, since + seconds)

        return [(since + seconds, held)]


class _Switch:
    """Closed and open are what the pin reads; down and up are what is believed."""

    def __init__(self, name: SwitchName) -> None:
        self.name = name
        self.reported: Problem | None = None
        self.contacts: deque[float] = deque()  # recent closings, while up
        self._is_input = name in INPUTS
        self._closed = False
        self._since = -inf  # the last edge or change of belief
        self._doubt = 0.0  # while down, as of then: time spent open, less time spent closed
        self._longest_broken = 0.0  # of those contacts
        self._wary_until = -inf
        self._down_since: float | None = None
        self._by_hand = False
        self._stuck = False
        self._last_closing = self._last_spike = -inf
        self._chatter, self._haste = RateAlarm(CHATTER, BURST), RateAlarm(HASTE)
        self._noise = RateAlarm(NOISE, BURST)

    @property
    def usable(self) -> bool:
        return self.problem not in ("chattering", "stuck")

    @property
    def problem(self) -> Problem | None:
        if self._chatter.until is not None:
            return "chattering"
        if self._stuck:
            return "stuck"
        if self._haste.until is not None:
            return "restless"
        return None if self._noise.until is None else "noisy"

    @property
    def held_since(self) -> float:
        """Infinity unless a hand is holding it."""
        if self._down_since is None or not (self._closed and self._by_hand and self.usable):
            return inf
        return self._down_since

    def move(self, edge: Edge) -> None:
        if edge.pressed == self._closed:
            return
        at, down = max(edge.at, self._since), self._down_since is not None
        lasted = at - self._since
        if down:
            self._doubt = max(0.0, self._doubt + (-lasted if self._closed else lasted))
        elif self._closed:
            self._longest_broken = max(self._longest_broken, lasted)
        elif not self.contacts:
            self._longest_broken = 0.0
        self._closed, self._since = edge.pressed, at
        if not edge.pressed:
            return
        if edge.at_start:
            self._down_since, self._by_hand = at, False
        elif not down:
            self.contacts.append(at)
        elif at - self._last_closing > BOUNCE:
            self._count_closing(at)

    def timers(self) -> list[_Timer]:
        timers: list[_Timer] = []
        if self._down_since is None:
            if self._closed:
                timers.append((self._down_at, self._confirm))
            elif self.contacts:
                timers.append((self.contacts[0] + BOUNCE, self._forget_contact))
        elif not self._closed:
            timers.append((self._up_at, self._release))
        elif not (self._stuck or self._is_input):  # a room's contact may stay closed all day
            timers.append((self._down_since + STUCK, self._stick))
        # The mildest first: of alarms that end together, none then shows for an instant.
        alarms = (self._noise, self._haste, self._chatter)
        return timers + [(alarm.until, alarm.end) for alarm in alarms if alarm.until is not None]

    @property
    def _down_at(self) -> float:
        if self._is_input:
            return self._since + INPUT_STEADY
        if self._since < self._wary_until:
            return self._since + STEADY_IN_NOISE
        # Bounce is brief. The longer a contact lasted before it broke, the likelier it was a spike.
        return max(self.contacts[0] + SHORTEST, self._since + SPIKE + self._longest_broken)

    @property
    def _up_at(self) -> float:
        return self._since + (INPUT_RELEASE if self._is_input else RELEASE) - self._doubt

    def _confirm(self) -> Press | InputClosed | None:
        self._since, self._doubt = self._down_at, 0.0
        self._down_since = first = self.contacts[0]
        self.contacts.clear()
        self._count_closing(first)
        self._by_hand = self.usable
        if not self._by_hand:
            return None
        if self.name == "front" or self.name == "back":
            return Press(self.name, first)
        return InputClosed(self.name, self._since)

    def _forget_contact(self) -> None:
        spike = self.contacts.popleft()
        self._wary_until = spike + NOISE_MEMORY
        if spike - self._last_spike > BOUNCE:  # one spike may ring
            self._last_spike = spike
            self._noise.count(spike)

    def _release(self) -> None:
        since = self._down_since or 0.0
        self._wary_until += self._up_at - since  # a closed switch hides its wire's noise
        # Bounce on the break looked like a drop-out, but belongs to a press that is already counted.
        for alarm in (self._chatter, self._haste):
            alarm.forget_after(since)
        self._down_since, self._stuck = None, False

    def _stick(self) -> None:
        self._stuck = True

    def _count_closing(self, at: float) -> None:
        """A press, or the end of a drop-out while down."""
        self._last_closing = at
        self._chatter.count(at)
        self._haste.count(at)
