"""Why settings were not saved, in a form that a page can put beside its fields."""

from collections.abc import Iterable
from typing import Any

from colocube_firmware.common.errors import Mistake, lines
from colocube_firmware.common.words import Text
from colocube_firmware.net.web.refusals import Refusal


class NotSaved(Refusal):
    """Its details say why, for a page to act on."""


def by_key(mistakes: Iterable[str]) -> list[dict[str, Any]]:
    """Each has a `message`, its `words`, and a `key` or a `line` unless it is about the whole file."""
    return [_located(m if isinstance(m, Mistake) else Mistake(m)) for m in mistakes]


def _located(mistake: Mistake) -> dict[str, Any]:
    place = {name: part for name, part in (("key", mistake.key), ("line", mistake.line)) if part}
    return {**place, "message": str(mistake.problem), "words": mistake.problem}


def mistaken(mistakes: Iterable[str]) -> NotSaved:
    told = [Mistake(m.problem, m.key) if isinstance(m, Mistake) and not m.line else m for m in mistakes]
    return NotSaved(400, lines(told), mistakes=by_key(told))


def changed_meanwhile() -> NotSaved:
    message = Text("The config file was changed meanwhile, so nothing was saved. Read it again.")
    return NotSaved(409, message, reason="changed")
