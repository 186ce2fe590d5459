"""Each event as one plain sentence for the log."""

from colocube_engine import Verdict, events
from colocube_firmware.common.values import clock_text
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

_NEW_GAMES = {
    "strike": "A new game begins after the strike.",
    "opponent_won": "The opponent has won three rounds, so a new game begins.",
    "deck_spent": "No cube is left within reach, so a new game begins.",
}
_FAILURES = {
    "time": "Failed: time ran out.",
    "strikes": "Failed: that was the last strike.",
    "operator": "Failed by the operator's command.",
    "abandoned": "Abandoned: nobody is pressing any more.",
}
_PAUSES = {
    "operator": "Paused by the operator.",
    "power": "Back after a restart, paused in the same game. A press or the resume command goes on.",
    "display": "Paused until the display is back.",
    "menu": "Paused while the menu is open.",
}


def log_line(entry: Entry) -> str:
    clock = "" if entry.remaining is None else f"[{clock_text(entry.remaining)}] "
    return clock + _sentence(entry.event)


def _sentence(event: Event) -> str:
    match event:
        case events.Started(rules):
            limit = f"strike {rules.strikes}" if rules.strikes else "no strike"
            return f"A run starts: {clock_text(rules.time)} on the clock, and {limit} ends it."
        case events.Dealt(cube):
            return f"The opponent plays {cube}."
        case events.Ignored(half, second, number):
            return f"{half.title()} at :{second:02} is ignored, as it makes the number {number}."
        case events.Named(half, second, cube):
            return f"{half.title()} at :{second:02} names {cube}."
        case events.Judged(half, Verdict(winner="opponent") as verdict, count, 0):  # only `signal` counts so
            return f"{half.title()} is right: {_reason(verdict)}. That is {count} in a row."
        case events.Judged(half, verdict, wins, losses):
            return f"{half.title()} is right: {_reason(verdict)}. Player {wins}, opponent {losses}."
        case events.Strike("wrong_judgement", strikes, half, verdict=Verdict() as verdict):
            return f"Strike {strikes}: {half} is the wrong judgement; {_reason(verdict)}."
        case events.Strike("streak", strikes):
            return f"Strike {strikes}: the player took every win in a row."
        case events.Matched(half, second, cube, count):
            return f"{half.title()} at :{second:02} is right for {cube}: {count} in a row."
        case events.Strike("wrong_press", strikes, half, second, game=game):
            return f"Strike {strikes}: {half} at :{second:02} is not the book's answer to {game.opponent}."
        case events.Strike(_, strikes, half, second, cube):
            return f"Strike {strikes}: {half} at :{second:02} names {cube}, which has been played."
        case events.NewGame(reason):
            return _NEW_GAMES[reason]
        case events.Solved(forced):
            return "Solved by the operator's command." if forced else "Solved."
        case events.Failed(cause):
            return _FAILURES[cause]
        case events.Paused(why):
            return _PAUSES[why]
        case events.Resumed():
            return "The clock runs again."
        case events.TimeAdded(seconds):
            return f"The operator {'adds' if seconds >= 0 else 'takes away'} {abs(seconds):g} s."
        case events.StrikesSet(strikes):
            return f"The operator sets the strikes to {strikes}."
        case events.TakenBack():
            return "The last press is taken back."
        case events.ClockFollowed(jump):
            return f"The clock follows the room's{f', and jumps by {jump:+.0f} s' if jump else ''}."
        case events.Revived():
            return "The operator takes the run back into play."
        case FellAsleep():
            return "The prop is asleep."
        case Woke():
            return "The prop wakes."
        case NextSet(level, seconds, team):
            parts = (level, seconds and clock_text(seconds), team and f'team "{team}"')
            return f"The next run: {', '.join(str(part) for part in parts if part) or 'as the settings say'}."
        case WasReset():
            return "Reset: the prop is idle."
        case HintGiven(step, hints):
            return f"A hint is given, step {step} of 3; {hints} so far."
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


def _reason(verdict: Verdict) -> str:
    values = f"{verdict.player} is worth {verdict.player_value}, {verdict.opponent} {verdict.opponent_value}"
    if verdict.rule == "equal":
        return f"{values}, a tie"
    if verdict.rule == "favoured" and verdict.discard:
        return f"{values}, and {verdict.discard.name.lower()} on the pile favours the {verdict.winner}"
    return f"{values}, so the {verdict.winner} wins"
