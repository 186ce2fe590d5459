"""The contract between the prop and an activity."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol

from colocube_engine import Half
from colocube_engine.actions import Action
from colocube_firmware.config import Config
from colocube_firmware.model.commands import Command
from colocube_firmware.model.events import Event
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.prop.controls import Controls
from colocube_firmware.prop.next_run import NextRun
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.cues import Cue
from colocube_hardware.digits import Digits


class Scene(NamedTuple):
    picture: bytes
    digits: Digits
    until: float | None = None
    """When the activity next needs `tick` and `scene`, if nothing else happens. Must lie in the future."""
    seconds: int | None = None
    """The countdown that the digits spell, if they do."""
    tone: float | None = None
    """A steady tone, which sounds even when the prop is muted."""
    secret: Digits | None = None
    """Takes the place of `digits` on the display itself, and on no copy of it."""


class Stage(Protocol):
    """As much of the prop as an activity may use."""

    config: Config
    look: Look
    record: RunRecord | None
    controls: Controls
    next_run: NextRun
    faults: Mapping[str, str]
    seeds: Callable[[], int]
    """Gives a fresh seed."""

    def do(self, command: Command, now: float) -> None:
        """Run a command, as an operator would. Raises NotNow."""

    def act(self, action: Action, now: float) -> None:
        """Apply an action to the run. Raises NotNow."""

    def play(self, cue: Cue, now: float) -> None: ...

    def announce(self, event: Event) -> None: ...

    def open(self, guest: "Activity | None", now: float) -> None:
        """Put a guest activity on the cube, or with None send it away."""

    def remember(self, key: str, value: Any) -> None:
        """Keep JSON data across restarts."""

    def recall(self, key: str) -> Any:
        """What was remembered, or None."""


class Activity:
    name: ClassVar[str]
    survives_restart: ClassVar[bool] = False

    def __init__(self, stage: Stage, now: float) -> None:
        self.stage = stage
        self.opened_at = now
        self.pressed_at = now
        """The prop sets this at every press."""

    def scene(self, now: float) -> Scene:
        raise NotImplementedError

    def press(self, half: Half, second: int | None, now: float) -> None:
        """`second` is what the countdown's right-hand pair read at first contact, if it was showing."""

    def starts_clock(self) -> bool:
        """True if a press may set a run going. It then waits a moment, in case it begins the menu's hold."""
        return False

    def awaits_hold(self, now: float) -> bool:
        """True if a press must wait, in case it is the beginning of this activity's own hold."""
        return False

    def counts_haste(self, half: Half, now: float) -> bool:
        """A press has come hard on the heels of the last. It counts only if this says so."""
        return False

    def hold(self, seconds: int, now: float) -> None:
        """Both buttons have been down for that many whole seconds."""

    def takes_input(self, name: str, now: float) -> bool:
        """One of the room's contacts has closed. True keeps it from doing its command."""
        return False

    def tick(self, now: float) -> None:
        """Called before every scene."""

    def view(self) -> Mapping[str, Any] | None:
        """JSON for pages, spectators' included. Return the same object while nothing has changed."""
        return None


def due(now: float, deadline: float) -> bool:
    """Allows for rounding, as the loop wakes exactly at a deadline."""
    return now >= deadline - 1e-6


def earliest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)
