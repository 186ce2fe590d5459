"""The prop's name on the local network. Where two ask for one name, Avahi gives the second another."""

import asyncio
import json
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from colocube_firmware.net.web.helper import installed_root

FRESH_SECONDS = 5.0
_AVAHI = "org.freedesktop.Avahi"
_ASK = f"busctl --json=short --auto-start=no call {_AVAHI} / {_AVAHI}.Server GetHostName"


def host_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


class LocalName:
    def __init__(self, state_dir: Path) -> None:
        self._root = installed_root(state_dir)
        self._given: str | None = None
        self._asked_at = float("-inf")
        self._asking = asyncio.Lock()

    @property
    def last_known(self) -> str:
        return f"{self._given or host_name()}.local"

    async def now(self) -> str:
        """Any stranger can cause the question, so its answer is kept for a moment."""
        async with self._asking:
            if self._root and time.monotonic() - self._asked_at >= FRESH_SECONDS:
                self._given = await asyncio.to_thread(_from_avahi, self._root)
                self._asked_at = time.monotonic()
        return self.last_known


def _from_avahi(root: Path) -> str | None:
    with suppress(OSError, subprocess.SubprocessError):
        if (root / "run/avahi-daemon").exists():
            answer = subprocess.run(_ASK.split(), capture_output=True, check=True, timeout=3)
            return str(json.loads(answer.stdout)["data"][0]).lower()
    return None


LOCAL_NAME = web.AppKey("local_name", LocalName)
