"""The settings page "Game"."""

from collections.abc import Iterator

from colocube_firmware.common.words import Text, listed, pgettext
from colocube_firmware.config.levels import OWN_SECTIONS
from colocube_firmware.config.words.entry import Entry
from colocube_firmware.model.levels import LEVELS, LevelSpec


def _of_a_level(name: str, level: LevelSpec) -> Iterator[tuple[str, Entry]]:
    yield name, Entry(Text("Level: {level}", level=level.title), level.suits, rare=True)
    if len(level.modules) > 1:
        yield (
            f"{name}.modules",
            Entry(
                pgettext("setting", "Modules"),
                Text("They are played in this order, under one clock."),
                control="modules",
            ),
        )
    yield f"{name}.time", Entry(pgettext("setting", "Time limit"), Text("The time for this level."))
    yield (
        f"{name}.strikes",
        Entry(pgettext("setting", "Strikes that end a run"), Text("This many wrong moves fail this level.")),
    )


_STEADY = listed(level.title for level in LEVELS.values() if "speeds" in level.fixed)
PAGE = Entry(pgettext("setting", "Game"), Text("The time, the strikes and the levels."))
ENTRIES = {
    "game": Entry(
        pgettext("setting", "Rules, and the full game"),
        Text("These are the full game's rules. A run that has begun keeps the rules that it began with."),
    ),
    "game.time": Entry(
        pgettext("setting", "The full game's time limit"),
        Text("Write it like 15:00. Another level has it only if its own is set to “As in the full game”."),
    ),
    "game.strikes": Entry(
        pgettext("setting", "Strikes that end the full game"),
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
        Text(
            "The countdown runs faster after each strike, except on these levels: {levels}.", levels=_STEADY
        ),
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
    **{key: entry for name, level in OWN_SECTIONS.items() for key, entry in _of_a_level(name, level)},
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
}
