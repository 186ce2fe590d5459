"""The parts that can be at fault, and the codes that the display shows for them."""

from collections.abc import Mapping

BAD_CONFIG = "E-01"

# Other parts (display, speaker, clock, web, mqtt, webhooks) have no code: either the display can't show
# it, or play is not affected.
CODES = {
    "cube": "E-02",
    "buzzer": "E-03",
    "front_button": "E-04",
    "back_button": "E-05",
    "power": "E-06",
    "storage": "E-07",
    "database": "E-07",
    "lock": "E-08",
    "wake_input": "E-09",
    "reset_input": "E-10",
}


def visible(faults: Mapping[str, str]) -> bool:
    """Whether the cube should carry its fault mark."""
    return "display" in faults or not CODES.keys().isdisjoint(faults)
