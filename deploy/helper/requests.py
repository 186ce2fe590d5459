"""All that the service may ask for."""

import json
import os
import re
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from ..installer.keyfile import is_ssid

REQUEST = "run/colocube/request.json"

_LONGEST = 4096
_YEAR_2025, _YEAR_2100 = 1_735_689_600, 4_102_444_800

Check = Callable[[Any], bool]


def _text(pattern: str) -> Check:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value) is not None


def _ssid(value: Any) -> bool:
    return isinstance(value, str) and is_ssid(value)


is_id = _text(r"[A-Za-z0-9_-]{1,40}")
_KEYS: dict[str, dict[str, Check]] = {
    "name": {"name": _text(r"(?!-)[a-z0-9-]{1,63}(?<!-)")},
    "wifi": {"ssid": _ssid, "password": _text(r"|[ -~]{8,63}|[0-9a-fA-F]{64}")},
    "hotspot": {"ssid": _ssid, "password": _text(r"[ -~]{8,63}"), "always": lambda it: type(it) is bool},
    "clock": {"time": lambda it: type(it) in (int, float) and _YEAR_2025 <= it <= _YEAR_2100},
    "update": {},
    "go_back": {},
    "wiring": {},
    "restart": {},
    "shut_down": {},
}


def open_plain(file: Path) -> BinaryIO:
    """A file in one of the service's folders, where a link or a pipe could stand in its place."""
    opened = open(os.open(file, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb")  # noqa: SIM115
    if not stat.S_ISREG(os.fstat(opened.fileno()).st_mode):
        opened.close()
        raise OSError(f"{file.name} is not a plain file")
    return opened


def read(file: Path) -> dict[str, Any]:
    """Empty if it is no JSON object."""
    try:
        with open_plain(file) as opened:
            request = json.loads(opened.read(_LONGEST))
    except (OSError, ValueError, RecursionError):
        return {}
    return request if isinstance(request, dict) else {}


def is_known(action: Any) -> bool:
    return isinstance(action, str) and action in _KEYS


def is_valid(request: dict[str, Any]) -> bool:
    if not is_known(request.get("do")):
        return False
    checks = {"id": is_id, "do": is_known, **_KEYS[request["do"]]}
    return request.keys() == checks.keys() and all(check(request[key]) for key, check in checks.items())
