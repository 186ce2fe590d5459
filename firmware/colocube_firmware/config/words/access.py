"""The settings page "Passwords and network"."""

from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.config.words.entry import Entry

PAGE = Entry(
    pgettext("setting", "Passwords and network"), Text("Who can open which page, and at what address.")
)
ENTRIES = {
    "web": Entry(pgettext("setting", "Pages"), Text("The console is the game master's page.")),
    "web.token": Entry(
        pgettext("setting", "The game master's password"),
        Text(
            "Staff and room software use it, and all of them need the new one after a change. Use 8 or more "
            "plain letters, digits and signs, with no space."
        ),
    ),
    "web.owner_token": Entry(
        pgettext("setting", "The owner's password"),
        Text(
            "It opens these pages, so keep it from staff. Use 8 or more plain letters, digits and signs, "
            "with no space."
        ),
    ),
    "web.expert": Entry(
        pgettext("setting", "Open the expert's page to all"),
        Text("Players can read the tutorial and the worksheet with no password."),
    ),
    "web.spectator": Entry(
        pgettext("setting", "Open the spectators' page to all"),
        Text("Anyone can watch the run with no password."),
    ),
    "web.host": Entry(
        pgettext("setting", "Address to listen on"),
        Text("0.0.0.0 lets the whole network in, and 127.0.0.1 only the Pi itself."),
        rare=True,
        installer=True,
    ),
    "web.port": Entry(
        pgettext("setting", "Port"),
        Text("The number after the colon in the prop's address."),
        rare=True,
        installer=True,
    ),
    "web.names": Entry(
        pgettext("setting", "Other names for the prop"),
        Text(
            "Names that your network gives it, with commas between. Its own name and addresses always work."
        ),
        rare=True,
    ),
    "web.enabled": Entry(
        pgettext("setting", "Serve the pages"),
        Text("Turned off, every page goes, this one too."),
        rare=True,
        installer=True,
    ),
}
