"""Past runs as CSV that a spreadsheet opens as text."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from colocube_firmware.model.run_record import EARLIEST_PLAUSIBLE
from colocube_firmware.store.columns import COLUMNS
from colocube_firmware.store.history import History

# Owners' sheets go by place, so a new column never comes before a released one.
_LOCAL_PLACE = COLUMNS.index("guessed")
HEADINGS = (*COLUMNS[:_LOCAL_PLACE], "started_local", *COLUMNS[_LOCAL_PLACE:])


def csv_chunks(history: History) -> Iterator[str]:
    """The byte order mark is what makes Excel read names in any script as UTF-8."""
    pages = history.pages()
    first = next(pages, [])  # before anything is sent, so that an error can still be one
    yield "\ufeff" + _lines([list(HEADINGS), *map(_cells, first)])
    for page in pages:
        yield _lines([_cells(run) for run in page])


def started_text(run: dict[str, Any]) -> str:
    """Local time, or nothing if the Pi's clock was plainly wrong."""
    if not EARLIEST_PLAUSIBLE <= (run["started_at"] or 0) < 10 * EARLIEST_PLAUSIBLE:
        return ""
    return datetime.fromtimestamp(run["started_at"]).astimezone().isoformat(" ", "seconds")


def _cells(run: dict[str, Any]) -> list[Any]:
    team = run.get("problem") or run["team"] or ""
    if unicodedata.normalize("NFKC", team).startswith(("=", "+", "-", "@")):
        team = f"'{team}"
    started = started_text(run)
    cells = {
        **run,
        "team": team,
        "started_at": started,
        "started_local": started[
            : len("2026-12-25 15:31:18")
        ],  # with an offset, it is no date to a spreadsheet
        "elapsed": run["elapsed"] and round(run["elapsed"], 3),
    }
    return [cells[heading] for heading in HEADINGS]


def _lines(table: list[list[Any]]) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits on semicolons can't find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in table:  # one writerows call would keep the interpreter from the game's thread for 4 ms
        writer.writerow(row)
    return text.getvalue()
