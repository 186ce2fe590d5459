from typing import NamedTuple

from colocube_firmware.common.words import pgettext


class Check:
    """What a finding is about."""

    AUDIO = pgettext("a check", "Audio")
    BOOT = pgettext("a check", "Boot config")
    CONFIG = pgettext("a check", "Config")
    CONTACTS = pgettext("a check", "Contacts")
    DISPLAY = pgettext("a check", "Display")
    LEDS = pgettext("a check", "LEDs")
    MODEL = pgettext("a check", "Model")
    OUTPUTS = pgettext("a check", "Outputs")
    PACKAGES = pgettext("a check", "Packages")
    POWER = pgettext("a check", "Power")
    ROOM = pgettext("a check", "Room")
    SERVICE = pgettext("a check", "Service")
    SPEAKER = pgettext("a check", "Speaker")
    STATE = pgettext("a check", "State")
    SYSTEM = pgettext("a check", "System")


class Finding(NamedTuple):
    what: str
    seen: str
    ok: bool = True


def fail(what: str, problem_and_fix: str) -> Finding:
    return Finding(what, problem_and_fix, ok=False)
