"""Each event of a run as one line of the timeline."""

from colocube_engine import Rules, events
from colocube_firmware.common.values import clock_text
from colocube_firmware.common.words import Text
from colocube_firmware.model.events import Event, HintGiven, Unlocked
from colocube_firmware.puzzle.coach.words import HALF, say

_STARTED = Text("The run starts with {time} on the clock.")
_DEALT = Text("The opponent plays {cube}.")
_IGNORED = Text("{half} at :{second:02} is ignored.")
_NAMED = Text("{half} at :{second:02} names {cube}.")
_JUDGED = {
    "player": Text("The team wins the round and judges it right. Score {wins}–{losses}."),
    "opponent": Text("The team loses the round and judges it right. Score {wins}–{losses}."),
    "tie": Text("The round is a tie. Score {wins}–{losses}."),
}
_STRIKES = {
    "played_cube": Text("Strike {strikes}: {half} at :{second:02} names {cube}, which has been played."),
    "wrong_judgement": Text("Strike {strikes}: they pressed {half}, but {truth}."),
    "wrong_press": Text("Strike {strikes}: {half} at :{second:02} is not what the code book gives."),
    "streak": Text("Strike {strikes}: the team took all its wins in a row."),
}
_TRUTHS = {
    "front": Text("the team had won"),
    "back": Text("the opponent had won"),
}
_NEW_GAMES = {
    "strike": Text("A new game: score, pile and played cubes are cleared."),
    "opponent_won": Text("The opponent has three wins. A new game starts, with no strike."),
    "deck_spent": Text("No cube is left within reach. A new game starts, with no strike."),
}
_SOLVED = {
    False: Text("Solved!"),
    True: Text("Solved by the game master."),
}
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
_MATCHED = Text("{half} at :{second:02} is right for {cube}. That is {count} in a row.")
_FOLLOWED = Text("The countdown follows the room's clock.")
_JUMPED = {
    True: Text("The countdown gains {time} to keep with the room's clock."),
    False: Text("The countdown loses {time} to keep with the room's clock."),
}
_UNLOCKED = Text("The game master unlocks the box.")
_SHOWN = Text("The prop shows {cube}.")
_JUDGED_BY_THE_BOOK = Text("{half} is the right judgement. That is {count} in a row.")
_COUNT_AGAIN = Text("The count starts again, with a new cube.")
_REVIVED = Text("The game master gives the team another chance.")
_RESUMED = Text("Resumed.")
_ADDED = Text("{time} added to the clock.")
_TAKEN = Text("{time} taken off the clock.")
_TAKEN_BACK = Text("The last press is taken back.")
_STRIKES_SET = Text("Strikes set to {strikes}.")
_HINT = Text("Hint given, step {step} of 3.")


def headline(event: Event, rules: Rules, language: str) -> str:
    match event:
        case events.Dealt(cube) if rules.has_book:
            return say(_SHOWN, language, cube=cube)
        case events.Judged(half, _, count) if rules.has_book:
            return say(_JUDGED_BY_THE_BOOK, language, half=HALF[half], count=count)
        case events.NewGame() if rules.has_book:
            return say(_COUNT_AGAIN, language)
        case events.Started():
            return say(_STARTED, language, time=clock_text(rules.time))
        case events.Dealt(cube):
            return say(_DEALT, language, cube=cube)
        case events.Ignored(half, second):
            return say(_IGNORED, language, half=HALF[half], second=second)
        case events.Named(half, second, cube):
            return say(_NAMED, language, half=HALF[half], second=second, cube=cube)
        case events.Judged(_, verdict, wins, losses):
            return say(_JUDGED[verdict.winner], language, wins=wins, losses=losses)
        case events.Strike(cause, strikes, half, second, cube):
            return say(
                _STRIKES[cause],
                language,
                strikes=strikes,
                half=HALF[half],
                second=second,
                cube=cube,
                truth=_TRUTHS[half],
            )
        case events.NewGame(reason):
            return say(_NEW_GAMES[reason], language)
        case events.Solved(forced):
            return say(_SOLVED[forced], language)
        case events.Failed(failure):
            return say(_FAILED[failure], language)
        case events.Paused(why):
            return say(_PAUSED[why], language)
        case events.Matched(half, second, cube, count):
            return say(_MATCHED, language, half=HALF[half], second=second, cube=cube, count=count)
        case events.ClockFollowed(jump) if jump:
            return say(_JUMPED[jump > 0], language, time=clock_text(round(abs(jump))))
        case events.ClockFollowed():
            return say(_FOLLOWED, language)
        case events.Revived():
            return say(_REVIVED, language)
        case events.Resumed():
            return say(_RESUMED, language)
        case events.TimeAdded(seconds):
            return say((_ADDED if seconds >= 0 else _TAKEN), language, time=clock_text(round(abs(seconds))))
        case events.StrikesSet(strikes):
            return say(_STRIKES_SET, language, strikes=strikes)
        case events.TakenBack():
            return say(_TAKEN_BACK, language)
        case HintGiven(step):
            return say(_HINT, language, step=step)
        case Unlocked():
            return say(_UNLOCKED, language)
    raise TypeError(f"{event!r} is not part of a run")
