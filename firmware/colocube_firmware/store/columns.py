"""What is listed of each run, and what a sound cell holds: SQLite itself lets any cell hold anything."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any, get_args

from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.run_record import Unranked

LISTED_CAUSES = ("played_cube", "wrong_judgement", "streak", "wrong_press")
"""These have a field of their own in the API and the CSV."""
RESULTS = ("solved", "forced", "failed", "abandoned", "reset")
UNRANKED = (*get_args(Unranked), "guessed")
"""Only runs from format 2 are `guessed`."""
COLUMNS = (
    "number", "id", "started_at", "day", "level", "team", "result", "elapsed", "remaining", "strikes",
    "played_cube", "wrong_judgement", "streak", "hints", "adjusted", "removed", "seed",
    "wrong_press", "guessed", "unranked", "modules", "modules_solved", "strike_causes", "language",
)  # fmt: skip


def _is_whole(cell: object) -> bool:
    return isinstance(cell, int)


def _is_text(cell: object) -> bool:
    return isinstance(cell, str)


_SOUND: dict[str, Callable[[Any], bool]] = {
    "id": _is_text,
    "rules": _is_text,
    "deal": _is_text,
    "modules": _is_text,
    "strike_causes": _is_text,
    "team": lambda cell: cell is None or _is_text(cell),
    "language": lambda cell: cell is None or _is_text(cell),
    "unranked": lambda cell: cell is None or cell in UNRANKED,
    "level": lambda cell: cell in LEVELS,
    "result": lambda cell: cell is None or cell in RESULTS,
    "started_at": lambda cell: isinstance(cell, int | float) and -inf < cell < inf,
    # In the tallies, what is added and taken out again may come to just under 0.
    "elapsed": lambda cell: isinstance(cell, int | float) and -1 < cell < 1e12,
}


def spoilt(cells: Mapping[str, Any]) -> list[str]:
    """The columns whose cells make no sense."""
    return [column for column, cell in cells.items() if not _SOUND.get(column, _is_whole)(cell)]
