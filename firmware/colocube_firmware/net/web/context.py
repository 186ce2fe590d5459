"""What the routes share through the application."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

from aiohttp import web

from colocube_firmware.config import Config
from colocube_firmware.net.link import Link

Doctor = Callable[[Path | None, Path, bool], Sequence[tuple[str, str, bool]]]
"""From the config's file, the state directory and whether the board is simulated, to findings. It blocks."""
Tester = Callable[[Config, dict[str, Any], str, int], Awaitable[dict[str, Any]]]
"""Takes the settings, the prop's state, a section's dotted name, and the entry's position if it is a list."""

LINK = web.AppKey("link", Link)
SIMULATED = web.AppKey("simulated", bool)
DOCTOR: web.AppKey[Doctor] = web.AppKey("doctor")
TESTER: web.AppKey[Tester] = web.AppKey("tester")
"""Behind the Test buttons. There is none while the prop can't start."""
SCOREBOARD_CHANGED: web.AppKey[list[Callable[[], object]]] = web.AppKey("scoreboard_changed")
"""Called after a team is named, or a run is taken off the scoreboard or put back."""
