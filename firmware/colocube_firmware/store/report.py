"""Past runs as CSV that a spreadsheet opens as text."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from colocube_firmware.model.run_record import EARLIEST_PLAUSIBLE
from colocube_firmware.store.history import COLUMNS, History


def csv_chunks(history: History) -> Iterator[str]:
    """The byte order mark is what makes Excel read names in any script as UTF-8."""
    pages = history.pages()
    first = next(pages, [])  # before anything is sent, so that an error can still be one
    yield "\ufeff" + _lines([list(COLUMNS), *map(_cells, first)])
    for page in pages:
        yield _lines([_cells(run) for run in page])


def started_text(run: dict[str, Any]) -> str:
    """Local time, or nothing if the Pi's clock was plainly wrong."""
    if not EARLIEST_PLAUSIBLE <= run["started_at"] < 10 * EARLIEST_PLAUSIBLE:
        return ""
    return datetime.fromtimestamp(run["started_at"]).astimezone().isoformat(" ", "seconds")


def _cells(run: dict[str, Any]) -> list[Any]:
    team = run["team"] or ""
    if unicodedata.normalize("NFKC", team).startswith(("=", "+", "-", "@")):
        team = f"'{team}"
    cells = {**run, "team": team, "started_at": started_text(run), "elapsed": round(run["elapsed"], 3)}
    return [cells[column] for column in COLUMNS]


def _lines(table: list[list[Any]]) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits on semicolons can't find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in table:  # one writerows call would keep the interpreter from the game's thread throughout
        writer.writerow(row)
    return text.getvalue()
