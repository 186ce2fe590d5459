"""The settings page "Game"."""

from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.config.words.entry import Entry

PAGE = Entry(pgettext("setting", "Game"), Text("The time, the strikes and the levels."))
ENTRIES = {
    "game": Entry(
        pgettext("setting", "Rules"),
        Text("These are the full game's rules. A run that has begun keeps the rules that it began with."),
    ),
    "game.time": Entry(
        pgettext("setting", "Time limit"),
        Text(
            "The full game's countdown starts here. Write it like 15:00. The other levels have their own "
            "times, further down."
        ),
    ),
    "game.strikes": Entry(
        pgettext("setting", "Strikes that end a run"),
        Text(
            "A strike is a wrong move. Turned off, only the clock ends a run. If a strike then costs "
            "nothing else, it locks the buttons: 20 seconds the first time, and 20 more each time."
        ),
    ),
    "game.strike_time": Entry(
        pgettext("setting", "Time lost for a strike"),
        Text("Each strike takes this off the clock, at every level."),
    ),
    "game.strike_lockout": Entry(
        pgettext("setting", "Wait after a strike"),
        Text(
            "Presses do nothing for this long after every strike. Leave it off to keep the growing wait "
            "of a game with no limit on strikes, which stops guessing better."
        ),
    ),
    "game.speedup": Entry(
        pgettext("setting", "Strikes speed the clock up"),
        Text("The countdown runs faster after each strike."),
        rare=True,
    ),
    "game.speeds": Entry(
        pgettext("setting", "Clock speeds"),
        Text("The speed with no strike, after one, after two and so on, with commas between. 1 is normal."),
        rare=True,
    ),
    "game.wins": Entry(
        pgettext("setting", "Wins needed"),
        Text("The team solves the puzzle by winning this many rounds."),
        rare=True,
    ),
    "game.streak_rule": Entry(
        pgettext("setting", "All wins in a row is a strike"),
        Text("The team must tie or lose a round on the way."),
        rare=True,
    ),
    "game.aids": Entry(
        pgettext("setting", "Show aids on the cube"),
        Text("The cube shows whose turn it is, the score and the pile's colour."),
        rare=True,
    ),
    "game.seed": Entry(
        pgettext("setting", "Same deal for every team"),
        Text("With a number here, every run has the same cubes. Turned off, each run is shuffled anew."),
        rare=True,
    ),
    "lookup": Entry(
        pgettext("setting", "Lookup level"),
        Text("The easiest level: players press as the code book says."),
        rare=True,
    ),
    "lookup.time": Entry(pgettext("setting", "Time limit"), Text("The time for this level.")),
    "lookup.strikes": Entry(
        pgettext("setting", "Strikes that end a run"), Text("This many wrong moves fail this level.")
    ),
    "signal": Entry(
        pgettext("setting", "Signal level"),
        Text("The second level: players name the code book's cube, and judge who wins."),
        rare=True,
    ),
    "signal.time": Entry(pgettext("setting", "Time limit"), Text("The time for this level.")),
    "signal.strikes": Entry(
        pgettext("setting", "Strikes that end a run"), Text("This many wrong moves fail this level.")
    ),
    "book": Entry(
        pgettext("setting", "Code book"),
        Text("The printed table that the Lookup and Signal levels use."),
        rare=True,
    ),
    "book.seed": Entry(
        pgettext("setting", "The book's secret number"),
        Text("It decides what the book says. After a change, every printed book is wrong."),
    ),
    "book.public": Entry(
        pgettext("setting", "Anyone may see the book"),
        Text("The book is shown on pages that need no password."),
    ),
    "taster": Entry(
        pgettext("setting", "Taster level"),
        Text("For practice: one win, a steady clock and aids."),
        rare=True,
    ),
    "taster.time": Entry(pgettext("setting", "Time limit"), Text("The time for this level.")),
    "taster.strikes": Entry(
        pgettext("setting", "Strikes that end a run"), Text("This many wrong moves fail this level.")
    ),
    "middle": Entry(
        pgettext("setting", "Middle level"), Text("For practice: two wins, with aids."), rare=True
    ),
    "middle.time": Entry(pgettext("setting", "Time limit"), Text("The time for this level.")),
    "middle.strikes": Entry(
        pgettext("setting", "Strikes that end a run"), Text("This many wrong moves fail this level.")
    ),
}
