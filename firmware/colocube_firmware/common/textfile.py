"""Reads text files the way that people's editors save them."""

import json
import re
import sys
from pathlib import Path

from colocube_firmware.common.errors import BadInput

_BEFORE_COMMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^#])*+""")


def source_name(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_text(path: Path, limit: int) -> str:
    """The text of a file, or of standard input for "-", with plain newlines. Reads at most `limit` bytes."""
    name = source_name(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{name}: can't be read: {error.strerror}.") from None
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise BadInput(f"{name}: larger than the limit of {size}. Is it the right file?")

    text = (
        re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data), "replace"))
        .lstrip("\ufeff")
        .rstrip("\x1a")
    )
    if "\0" in text:
        raise BadInput(f"{name}: not a text file. Save it as plain text, in UTF-8.")
    # A legacy encoding does no harm in a comment, and must not be guessed at anywhere else.
    for number, line in enumerate(text.split("\n") if "\ufffd" in text else (), 1):
        if "\ufffd" in _BEFORE_COMMENT.match(line)[0]:  # type: ignore[index]  # it matches any line
            raise BadInput(f"{name}:{number}: not UTF-8 or UTF-16 text. Save the file as UTF-8.")
    return text
