"""Each preset is a config of its own, which the owner's file overrides key by key."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "escape-room": {
        "prop": {
            "level": "lookup",
            "sleeps": True,
            "keeps_result": True,
            "start_on_press": False,
            "reset_on_hold": False,
        },
        # No press ends a run or moves its clock. With no other cost, a strike brings the growing wait.
        "game": {"strikes": "off", "speedup": False},
        "taster": {"strikes": "off"},
        "middle": {"strikes": "off"},
    },
    "convention": {
        "prop": {
            "level": "lookup",
            "offer": ["echo", "lookup", "short", "full", "bomb"],
            "attract": True,
            "levels": True,
            "menu": True,
            "return_after": "20s",
            "abandon_after": "3m",
        },
        "game": {"time": "20m"},
        "book": {"public": True},
        "lookup": {"time": "3m"},
        "signal": {"time": "8m"},
        "buzzer": {"ticks": False},
        "web": {"expert": True, "spectator": True},
    },
}
