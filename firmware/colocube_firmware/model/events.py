"""What happens to the prop outside the puzzle's rules, and every event's form as JSON."""

from dataclasses import fields, is_dataclass
from typing import Any

from colocube_engine import Color, Cube, events
from colocube_engine.frozen import frozen
from colocube_engine.words import Words


@frozen
class WasReset:
    pass


@frozen
class FellAsleep:
    pass


@frozen
class Woke:
    pass


@frozen
class NextSet:
    level: str | None
    seconds: int | None
    team: str | None
    language: str | None = None


@frozen
class HintGiven:
    step: int
    hints: int


@frozen
class Unlocked:
    """The operator opened the box during a run, or after its end."""


@frozen
class LockChanged:
    released: bool


@frozen
class ControlsChanged:
    muted: bool
    ticks: bool
    brightness: int


@frozen
class FaultChanged:
    part: str
    message: str | None
    """None when the fault has cleared."""


@frozen
class Notice:
    """A sentence from an activity other than the puzzle."""

    activity: str
    text: str


Event = (
    events.RunEvent | WasReset | FellAsleep | Woke | NextSet | HintGiven | LockChanged | ControlsChanged
    | Unlocked | FaultChanged | Notice
)  # fmt: skip

# The API, the room's rules and the store all use these names, so they outlive any renaming of a class.
TYPES: dict[type, str] = {
    events.Started: "started",
    events.Dealt: "dealt",
    events.Ignored: "ignored",
    events.Named: "named",
    events.Judged: "judged",
    events.Moved: "moved",
    events.NextStage: "next_stage",
    events.ShownAgain: "shown_again",
    events.Strike: "strike",
    events.NewGame: "new_game",
    events.ModuleSolved: "module_solved",
    events.Solved: "solved",
    events.Failed: "failed",
    events.Paused: "paused",
    events.Resumed: "resumed",
    events.TimeAdded: "time_added",
    events.StrikesSet: "strikes_set",
    events.TakenBack: "taken_back",
    events.Matched: "matched",
    events.ClockFollowed: "clock_followed",
    events.Revived: "revived",
    WasReset: "reset",
    FellAsleep: "asleep",
    Woke: "woke",
    NextSet: "next_set",
    HintGiven: "hint",
    LockChanged: "lock",
    Unlocked: "unlocked",
    ControlsChanged: "controls",
    FaultChanged: "fault",
    Notice: "notice",
}


@frozen
class Entry:
    """An event with its place in a run. Outside a run the four are None."""

    event: Event
    run: str | None = None
    remaining: int | None = None
    elapsed: float | None = None
    module: str | None = None
    cost: int = 0
    """What a strike took off the countdown. `remaining` is after it."""

    @property
    def stamp(self) -> int | None:
        """What the countdown read as it happened."""
        return None if self.remaining is None else self.remaining + self.cost

    @property
    def type(self) -> str:
        return TYPES[type(self.event)]

    def json(self) -> dict[str, Any]:
        """Safe to publish: it tells what happened, never what to press."""
        facts = {name: value for name, value in plain(self.event).items() if name != "game"}
        facts.get("rules", {}).pop("book", None)
        elapsed = None if self.elapsed is None else round(self.elapsed, 3)
        place = {"run": self.run, "module": self.module, "remaining": self.remaining, "elapsed": elapsed}
        return {"type": self.type, **facts, **place}


def plain(value: Any) -> Any:
    """The engine's data as JSON's types: a cube as "B5", a colour as "blue". Words wait for `worded`."""
    if isinstance(value, Cube):
        return str(value)
    if isinstance(value, Color):
        return value.name.lower()
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if is_dataclass(value) and not isinstance(value, Words):
        return {f.name: plain(getattr(value, f.name)) for f in fields(value)}
    return value
