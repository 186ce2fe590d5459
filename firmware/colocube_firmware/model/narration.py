"""Each event as one plain sentence, for the timeline and the log."""

from colocube_engine import events
from colocube_firmware.common.values import clock_text
from colocube_firmware.common.words import Text
from colocube_firmware.kits import kit_of
from colocube_firmware.model.events import (
    ControlsChanged,
    Entry,
    Event,
    FaultChanged,
    FellAsleep,
    HintGiven,
    LockChanged,
    NextSet,
    Notice,
    Unlocked,
    WasReset,
    Woke,
)

_FAILED = {
    "time": Text("Failed: time ran out."),
    "strikes": Text("Failed: that was the last strike."),
    "operator": Text("Failed by the game master."),
    "abandoned": Text("The run was abandoned."),
}
_PAUSED = {
    "operator": Text("Paused."),
    "power": Text("Paused after a restart."),
    "display": Text("Paused, as the display is out."),
    "menu": Text("Paused for the prop's menu."),
}


def log_line(entry: Entry) -> str:
    if entry.stamp is None:
        return _between_runs(entry.event)
    return f"[{clock_text(entry.stamp)}] {headline(entry)}"


def headline(entry: Entry) -> Text:
    """Of an event in a run."""
    assert entry.module
    kit = kit_of(entry.module)
    match event := entry.event:
        case events.Started(rules):
            return Text("The run starts with {time} on the clock.", time=clock_text(rules.time))
        case events.ModuleSolved(forced=True):
            return Text("The game master solves {module}.", module=kit.title)
        case events.ModuleSolved():
            return Text("{module} is solved.", module=kit.title)
        case events.Solved(forced):
            return Text("Solved by the game master.") if forced else Text("Solved!")
        case events.Failed(cause):
            return _FAILED[cause]
        case events.Paused(why):
            return _PAUSED[why]
        case events.Resumed():
            return Text("Resumed.")
        case events.ClockFollowed(jump):
            return _followed(jump)
        case events.Revived():
            return Text("The game master gives the team another chance.")
        case events.TimeAdded(seconds) if seconds >= 0:
            return Text("{time} added to the clock.", time=clock_text(round(seconds)))
        case events.TimeAdded(seconds):
            return Text("{time} taken off the clock.", time=clock_text(round(-seconds)))
        case events.StrikesSet(strikes):
            return Text("Strikes set to {strikes}.", strikes=strikes)
        case events.TakenBack():
            return Text("The last press is taken back.")
        case HintGiven(step):
            return Text("Hint given, step {step} of 3.", step=step)
        case Unlocked():
            return Text("The game master unlocks the box.")
    assert isinstance(event, events.RunEvent)
    return kit.coach.headline(event)


def _followed(jump: float) -> Text:
    time = clock_text(round(abs(jump)))
    if jump > 0:
        return Text("The countdown gains {time} to keep with the room's clock.", time=time)
    if jump < 0:
        return Text("The countdown loses {time} to keep with the room's clock.", time=time)
    return Text("The countdown follows the room's clock.")


def _between_runs(event: Event) -> str:
    match event:
        case FellAsleep():
            return "The prop is asleep."
        case Woke():
            return "The prop wakes."
        case NextSet(level, seconds, team, language):
            parts = (level, seconds and clock_text(seconds), team and f'team "{team}"', language)
            return f"The next run: {', '.join(str(part) for part in parts if part) or 'as the settings say'}."
        case WasReset():
            return "Reset: the prop is idle."
        case Unlocked():
            return "The operator unlocks the box."
        case LockChanged(released):
            return "The lock is released." if released else "The lock is closed."
        case ControlsChanged(muted, ticks, brightness):
            sound = "off" if muted else "on"
            return f"Sound is {sound}, ticks {'on' if ticks else 'off'}, brightness {brightness}%."
        case FaultChanged(part, message):
            name = part.replace("_", " ")
            return f"Fault ({name}): {message}" if message else f"The {name} fault has cleared."
        case Notice(_, text):
            return text
    raise TypeError(f"{event!r} is part of a run")
