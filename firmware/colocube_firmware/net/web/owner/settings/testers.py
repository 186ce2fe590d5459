"""What the Test buttons call. The web knows nothing of the room, so the command line puts it here."""

from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakKeyDictionary

from colocube_firmware.config import Config
from colocube_firmware.net.link import Link

Tester = Callable[[Config, dict[str, Any], str, int], Awaitable[dict[str, Any]]]
"""Takes the settings, the prop's state, a section's dotted name, and the entry's position if it is a list."""

TESTERS: WeakKeyDictionary[Link, Tester] = WeakKeyDictionary()
