"""What the routes share through the application."""

from collections.abc import Callable

from aiohttp import web

from colocube_firmware.net.link import Link

LINK = web.AppKey("link", Link)
SIMULATED = web.AppKey("simulated", bool)
SCOREBOARD_CHANGED: web.AppKey[list[Callable[[], object]]] = web.AppKey("scoreboard_changed")
"""Called after a team is named, or a run is taken off the scoreboard or put back."""
