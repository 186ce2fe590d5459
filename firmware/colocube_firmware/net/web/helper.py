"""The root helper, as the service sees it: a file to ask by, and a file that it answers in."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from colocube_firmware.common.disk import write_atomically

HOTSPOT_PHONES = 7
"""About as many as the Pi's Wi-Fi chip takes."""

_STATE_DIR = Path("var/lib/colocube")


def installed_root(state_dir: Path) -> Path | None:
    """The system's root, if this is the installed prop. A stray simulator must leave the system alone."""
    depth = len(_STATE_DIR.parts)
    return state_dir.parents[depth - 1] if state_dir.parts[-depth:] == _STATE_DIR.parts else None


class Helper:
    """Every method may block on the disk."""

    def __init__(self, state_dir: Path) -> None:
        self._root = installed_root(state_dir)
        self.upload = state_dir / "update"

    def status(self) -> dict[str, Any] | None:
        """None where there is no helper."""
        with suppress(ValueError):
            status: dict[str, Any] = json.loads(self._answer("status.json"))
            return status
        return None

    def hotspot_in_use(self) -> dict[str, Any] | None:
        status = self.status()
        hotspot: dict[str, Any] | None = status and status["hotspot"]
        return (
            hotspot if status and hotspot and (hotspot["always"] or status["network"] == "hotspot") else None
        )

    def earlier_log(self) -> list[str]:
        """The end of the log from before this boot."""
        return self._answer("earlier.log").splitlines()

    def ask(self, request: dict[str, Any]) -> None:
        write_atomically(self._request, json.dumps(request).encode())

    def withdraw(self) -> None:
        self._request.unlink(missing_ok=True)

    @property
    def _request(self) -> Path:
        assert self._root
        return self._root / "run/colocube/request.json"

    def _answer(self, name: str) -> str:
        with suppress(OSError):
            if self._root:
                return (self._root / "var/lib/colocube-helper" / name).read_text("utf-8", "replace")
        return ""
