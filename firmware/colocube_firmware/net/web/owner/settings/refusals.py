"""Why settings were not saved, in a form that a page can put beside its fields."""

import re
from collections.abc import Iterable
from typing import Any

from aiohttp import web

from colocube_firmware.config.editing import NAME
from colocube_firmware.net.web.refusals import Refusal

_MISTAKE = re.compile(rf"(?:{NAME}(?::(?P<line>\d+))?: )?(?:(?P<key>[^\s:]+): )?(?P<message>.*)", re.DOTALL)


class NotSaved(Refusal):
    def __init__(self, status: int, message: str, **details: Any) -> None:
        super().__init__(status, message)
        self._details = details

    def response(self) -> web.Response:
        return web.json_response({"error": str(self), **self._details}, status=self.status)


def by_key(mistakes: Iterable[str]) -> list[dict[str, Any]]:
    """Each has a `message`, and a `key` or a `line` unless it is about the whole file."""
    found = (match.groupdict() for mistake in mistakes if (match := _MISTAKE.match(mistake)))
    return [{k: int(v) if k == "line" else v for k, v in parts.items() if v} for parts in found]


def mistaken(mistakes: Iterable[str]) -> NotSaved:
    lines = [mistake.removeprefix(f"{NAME}: ") for mistake in mistakes]
    return NotSaved(400, "\n".join(lines), mistakes=by_key(lines))


def changed_meanwhile() -> NotSaved:
    message = "The config file was changed meanwhile, so nothing was saved. Read it again."
    return NotSaved(409, message, reason="changed")
