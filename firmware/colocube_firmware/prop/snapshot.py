"""The prop at one moment. Immutable, so any thread may read it."""

from collections.abc import Callable, Mapping
from math import ceil
from typing import Any, Literal, NamedTuple

from colocube_engine import Rules, Run
from colocube_engine.modules import module_named, uses_book
from colocube_engine.state import Status
from colocube_firmware.common.words import ENGLISH, worded
from colocube_firmware.config import Config
from colocube_firmware.model.events import Entry, plain
from colocube_firmware.model.faults import CODES
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.prop.controls import Controls
from colocube_firmware.prop.message import Message
from colocube_firmware.prop.next_run import NextRun
from colocube_hardware.digits import Digits


class Frame(NamedTuple):
    """What the drivers are told to show."""

    picture: bytes
    brightness: float
    digits: Digits
    seconds: int | None
    """The countdown that the digits spell, if they do."""
    tone: float | None
    released: bool
    secret: Digits | None = None
    """If there is one, the display shows it, while pages go on showing `digits`."""
    steady_tone: float | None = None
    """What is left of `tone` for the buzzer while a speaker plays the cues."""
    cues: tuple[tuple[int, str | None], ...] = ()
    """The last few that began, numbered, for a speaker. None ends all before it."""


class Snapshot(NamedTuple):
    config: Config
    record: RunRecord | None
    activity: str
    told: Mapping[str, Any] | None
    """What the activity has to tell pages, not yet translated. Spectators may see it."""
    controls: Controls
    faults: Mapping[str, str]
    day: int
    frame: Frame
    next_run: NextRun = NextRun()
    message: Message | None = None

    @property
    def view(self) -> Any:
        """`told` as JSON, in English."""
        return worded(self.told, ENGLISH)

    @property
    def run(self) -> Run | None:
        return self.record.run if self.record else None

    @property
    def status(self) -> Status | Literal["idle"]:
        return self.run.status if self.run else "idle"

    @property
    def rules(self) -> Rules:
        return self.run.rules if self.run else self.next_run.rules(self.config)

    @property
    def team_language(self) -> str | None:
        """The one chosen for the run, or between runs for the next, if any was."""
        return (self.record.opening if self.record else self.next_run).language

    @property
    def secret(self) -> bool:
        """Whether the run's cubes and presses would give away entries of a book that is not public."""
        return self.run is not None and uses_book(self.run.rules) and not self.config.book.public

    @property
    def score(self) -> dict[str, Any]:
        """The module's part of the state. Every field is there, though the module may have no use for it."""
        blank = {"player_wins": 0, "opponent_wins": 0, "streak": 0, "discard": None, "pile": (), "played": ()}
        return {
            name: plain(value)
            for name, value in {**blank, **(self.run.game.public if self.run else {})}.items()
        }

    def json(self, now: float) -> dict[str, Any]:
        """The state as HTTP and MQTT give it. It holds neither answers nor the seed."""
        record, run, rules = self.record, self.run, self.rules
        has_lock = self.config.lock.pin is not None
        return {
            "id": self.config.prop.id,
            "status": self.status,
            "activity": self.activity,
            "run": record.opening.id if record else None,
            "level": record.opening.level if record else None,
            "module": run.game.name if run and not run.over else None,
            "modules": record.modules if record else [],
            "serial": run.serial if run else None,
            "paused_by": run.paused_by if run else None,
            "remaining": run.countdown.shown(now) if run else rules.time,
            "remaining_ms": round(1000 * (run.countdown.remaining(now) if run else rules.time)),
            "elapsed": round(run.countdown.elapsed(now), 3) if run else 0,
            "speed": run.countdown.speed if run else rules.speed(0),
            "strikes": run.strikes if run else 0,
            "max_strikes": rules.strikes,
            "phase": run.phase if run else None,
            "cube": plain(run.cube) if run else None,
            "wins_needed": module_named(rules.modules[run.place if run else 0]).needed(rules),
            **self.score,
            "hints": record.hints if record else 0,
            "lockout": ceil(run.lockout(now)) if run else 0,
            "follows_clock": run.follows if run else False,
            "team": record.opening.team if record else None,
            "language": self.team_language or self.config.prop.language,
            "message": self.message.text if self.message and not self.message.secret else None,
            "unranked": record.unranked if record else None,
            "next": self.next_run.json(),
            "lock": ("released" if self.frame.released else "locked") if has_lock else None,
            **self.controls._asdict(),
            "faults": [
                {"part": part, "code": CODES.get(part), "message": message}
                for part, message in self.faults.items()
            ],
        }


Listener = Callable[[Snapshot, tuple[Entry, ...]], None]
