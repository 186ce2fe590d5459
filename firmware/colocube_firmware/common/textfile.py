"""Reads text files the way that people's editors save them."""

import json
import re
import sys
from pathlib import Path

from colocube_firmware.common.errors import BadInput, Mistake
from colocube_firmware.common.words import Text

_BEFORE_COMMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^#])*+""")


def decoded(data: bytes) -> str:
    """A comment in a legacy encoding comes out of `encoded` with the bytes that it had."""
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def encoded(text: str, like: bytes = b"") -> bytes:
    """In UTF-8, with the line ends of `like`."""
    return (text.replace("\n", "\r\n") if b"\r\n" in like else text).encode(errors="surrogateescape")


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
        raise BadInput(Mistake(Text("can't be read: {cause}.", cause=error.strerror), source=name)) from None
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise BadInput(
            Mistake(Text("larger than the limit of {size}. Is it the right file?", size=size), source=name)
        )

    text = re.sub("[\udc80-\udcff]", "\ufffd", decoded(data))
    if "\0" in text:
        raise BadInput(Mistake(Text("not a text file. Save it as plain text, in UTF-8."), source=name))
    # A legacy encoding does no harm in a comment, and must not be guessed at anywhere else.
    for number, line in enumerate(text.split("\n") if "\ufffd" in text else (), 1):
        if "\ufffd" in _BEFORE_COMMENT.match(line)[0]:  # type: ignore[index]  # it matches any line
            raise BadInput(
                Mistake(Text("not UTF-8 or UTF-16 text. Save the file as UTF-8."), source=name, line=number)
            )
    return text
