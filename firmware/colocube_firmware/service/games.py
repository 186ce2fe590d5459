"""Finds an activity by its name, and imports it only then."""

from importlib import import_module

from colocube_firmware.model.commands import OPENED
from colocube_firmware.prop.activity import Activity

GAMES = ("puzzle", *(name for name in OPENED if name != "selftest"))
"""Each is a folder, whose activity.py has ACTIVITY and whose gallery.py lists its pictures."""


def activity_named(name: str) -> type[Activity]:
    module = f"{name}.activity" if name in GAMES else f"prop.{name}"
    activity: type[Activity] = import_module(f"colocube_firmware.{module}").ACTIVITY
    return activity
