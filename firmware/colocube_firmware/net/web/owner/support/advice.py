"""What an owner can do about each part's fault."""

from colocube_firmware.common.words import Text

_BUTTON = Text(
    "Look whether the button is jammed, and push its two plugs home. If the fault comes back, replace the "
    "switch, or lead its wires away from the LEDs' wires. A strike that it caused can be taken back on the "
    "console."
)
_CONTACT = Text(
    "Check the two wires from the room's contact, and lead them away from mains and lock cables. Check its "
    "pin in Settings. Until then, the console can wake and reset the prop."
)
_ADVICE = {
    "display": Text(
        "Switch the prop off and push the display's four wires home. The clock is paused, and goes on by "
        "itself once the display is back."
    ),
    "cube": Text(
        "Compare the LEDs' driver and pin in Settings with how the cube is wired, and follow any check below "
        "that fails. The prop keeps trying."
    ),
    "buzzer": Text(
        "Compare the buzzer's pin in Settings with how it is wired. The game can be played without sound."
    ),
    "speaker": Text(
        "Check that the speaker is plugged in and switched on, and that Settings names the right device. "
        "The game can be played without it."
    ),
    "front_button": _BUTTON,
    "back_button": _BUTTON,
    "power": Text(
        "Use the official Raspberry Pi supply with a short cable, and give the LEDs a supply of their own. "
        "Turning the brightness down helps for now. The fault goes a minute after the last dip."
    ),
    "storage": Text(
        "The SD card is full or no longer takes writing, so new runs may be lost when the power goes. "
        "Download a backup, and restore it on a new card."
    ),
    "database": Text(
        "New runs are saved, but earlier ones may be missing. Restore your latest backup to get them back. "
        "If it happens again, replace the SD card."
    ),
    "lock": Text(
        "The prop can't work the lock, so open the box by hand when a team solves it. Compare the lock's pin "
        "in Settings with how it is wired."
    ),
    "saved_lock": Text(
        "On the console, force a solve or open the lock if the team has earned it, or reset if it has not."
    ),
    "book": Text(
        "Print the manual or the clue cards again, under Story and sound. Then say so on the console."
    ),
    "wake_input": _CONTACT,
    "reset_input": _CONTACT,
    "clock": Text(
        "There is nothing to do. The countdown keeps its own time, and the fault goes after a minute."
    ),
    "web": Text(
        "The prop can't use the address or port in Settings. Change it back, or choose another port."
    ),
    "mqtt": Text(
        "Check that the room's control computer is on, and on the same network. Then check its address, user "
        "name and password under MQTT in Settings. The prop connects again by itself."
    ),
    "webhooks": Text(
        "Check that the device that the prop calls is on, and on the same network. Then test that webhook in "
        "Settings."
    ),
}
_OTHERWISE = Text(
    "Between games, switch the prop off and on again. If the fault comes back, send the support file below "
    "to whoever looks after the prop."
)


def advice_for(part: str) -> Text:
    return _ADVICE.get(part, _OTHERWISE)
