"""Why a job failed, in an owner's words."""

from typing import Any

from colocube_firmware.common.words import Text, sentences

_OTHER = Text("It didn't work. The file on the Help page holds the cause.")
_CAUSES = {
    "bad_file": Text("That file is not a whole Colocube release. Download it again, and don't unzip it."),
    "older": Text("That release is older than the one on the prop."),
    "disk_full": Text("There is too little free space on the prop's card."),
    "interrupted": Text("The power went off before it was done."),
    "no_wifi": Text(
        "The prop's Wi-Fi can't be used. It needs the country that you give when you write the card."
    ),
    "not_joined": Text(
        "The prop could not join that Wi-Fi. Check its name and password, and that it is in range."
    ),
    "needs_root": Text(
        "This Pi can't drive the LEDs that way. Move their data wire to pin 19 of the Pi's header, and "
        "choose SPI as the LED driver in the settings."
    ),
    "no_answer": Text("The prop's system did not respond. Switch the prop off and on, then try again."),
    "no_press": Text("Nobody pressed a button on the prop in time."),
    "cancelled": Text("The update was cancelled."),
    "playing": Text("A game began before the press."),
}


def why_it_failed(job: dict[str, Any]) -> Text | None:
    if job["state"] != "failed":
        return None
    cause = _CAUSES.get(job["error"], _OTHER)
    if job["do"] == "wiring":
        return sentences(Text("A change of wiring could not be finished."), cause)
    if job["do"] in ("update", "go_back"):
        return sentences(cause, Text("The prop keeps its version and all its data."))
    return cause
