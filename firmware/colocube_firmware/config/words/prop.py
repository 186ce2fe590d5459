"""The settings page "Between runs"."""

from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.config.words.entry import Entry

PAGE = Entry(pgettext("setting", "Between runs"), Text("How runs start and end, and what players may pick."))
ENTRIES = {
    "preset": Entry(
        pgettext("setting", "Kind of venue"),
        Text("Saving this fills in what suits the venue. Settings that you changed yourself stay."),
    ),
    "prop": Entry(pgettext("setting", "Starting and ending"), Text("A run is one team's go at the puzzle.")),
    "prop.language": Entry(pgettext("setting", "Language"), Text("Pages open in this language.")),
    "prop.level": Entry(pgettext("setting", "Level"), Text("A run has this level when nobody picks one.")),
    "prop.levels": Entry(
        pgettext("setting", "Players pick a level"), Text("They pick with the buttons, before a run.")
    ),
    "prop.offer": Entry(
        pgettext("setting", "Levels to pick from"),
        Text("Players are offered these, in this order."),
        control="levels",
    ),
    "prop.start_on_press": Entry(
        pgettext("setting", "A press starts a run"),
        Text("Turned off, only the game master or the room starts one."),
    ),
    "prop.reset_on_hold": Entry(
        pgettext("setting", "Players can reset"),
        Text("After a run, holding both buttons for 2 seconds makes the prop ready again."),
    ),
    "prop.sleeps": Entry(
        pgettext("setting", "Sleep until woken"),
        Text("After each reset the prop is dark and silent until the room or the game master wakes it."),
    ),
    "prop.keeps_result": Entry(
        pgettext("setting", "Keep the result until a reset"),
        Text("Nothing starts a new run over a solve or a failure."),
    ),
    "prop.return_after": Entry(
        pgettext("setting", "Reset by itself after"),
        Text("The prop gets ready for the next team this long after a result."),
        rare=True,
    ),
    "prop.abandon_after": Entry(
        pgettext("setting", "Give up when left alone for"),
        Text("A run ends if nobody presses for this long."),
        rare=True,
    ),
    "prop.attract": Entry(
        pgettext("setting", "Animation while idle"),
        Text("The cube plays an animation to draw people in."),
        rare=True,
    ),
    "prop.menu": Entry(
        pgettext("setting", "Menu on the buttons"),
        Text("Holding both buttons for 5 seconds opens a menu for staff."),
        rare=True,
    ),
    "prop.dice": Entry(
        pgettext("setting", "Offer the dice table"),
        Text("Dice games can be picked beside the levels."),
        rare=True,
    ),
    "prop.show_address": Entry(
        pgettext("setting", "Show the address at power-on"),
        Text("The display spells the prop's network address, so that you can find it."),
        rare=True,
    ),
    "prop.history": Entry(
        pgettext("setting", "Runs to keep"), Text("When there are more, the oldest are deleted."), rare=True
    ),
    "prop.id": Entry(
        pgettext("setting", "The prop's short name"),
        Text("It tells props apart on the console and in MQTT. Use letters, digits, - and _."),
        rare=True,
    ),
}
