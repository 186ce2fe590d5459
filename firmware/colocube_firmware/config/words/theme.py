"""The settings page "Story"."""

from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.config.words.entry import Entry

PAGE = Entry(pgettext("setting", "Story"), Text("The prop's name, story and looks in your room."))
ENTRIES = {
    "theme": Entry(
        pgettext("setting", "Story and looks"), Text("Players see these on the pages and on the prop.")
    ),
    "theme.title": Entry(pgettext("setting", "Title"), Text("The prop's name in your room.")),
    "theme.story": Entry(
        pgettext("setting", "Story"),
        Text("Up to 8 lines, and 600 characters, that tell players why they are at the cube."),
        control="lines",
    ),
    "theme.reveal": Entry(
        pgettext("setting", "Code shown on a solve"),
        Text("The display shows it until the reset. Use up to 8 digits, or letters of A C E F H J L P U."),
    ),
    "theme.idle_look": Entry(
        pgettext("setting", "Look between runs"), Text("The cube shows this while it waits for a team.")
    ),
    "theme.tension": Entry(
        pgettext("setting", "A tense ending"),
        Text("The last minute and the last ten seconds look and sound different."),
    ),
    "theme.accent": Entry(
        pgettext("setting", "Colour"),
        Text("For headings, buttons and the look between runs. Write it like #ffd23f."),
        rare=True,
    ),
    "theme.success": Entry(
        pgettext("setting", "Words after a solve"),
        Text("The pages show this when the team succeeds."),
        rare=True,
    ),
    "theme.failure": Entry(
        pgettext("setting", "Words after a failure"),
        Text("The pages show this when the team fails."),
        rare=True,
    ),
    "sound": Entry(
        pgettext("setting", "Speaker"),
        Text("A speaker on a USB sound adapter plays richer sounds than the buzzer, or your own."),
    ),
    "sound.speaker": Entry(
        pgettext("setting", "Use a speaker"), Text("The buzzer takes over whenever the adapter is missing.")
    ),
    "sound.volume": Entry(pgettext("setting", "Volume"), Text("How loud the speaker is, from 0 to 100.")),
    "sound.loop_volume": Entry(
        pgettext("setting", "Music during a run"),
        Text("How loud the music is beside the other sounds, from 0 to 100. With 0 there is no music."),
    ),
    "sound.device": Entry(
        pgettext("setting", "Sound output"),
        Text(
            "Leave this at usb for a USB adapter. For the Pi's headphone socket, write "
            "plughw:CARD=Headphones."
        ),
        rare=True,
    ),
}
