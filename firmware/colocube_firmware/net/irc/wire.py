"""Text as it travels over IRC: in UTF-8 or ISO-2022-JP, and in lines that fit."""

import re
from collections.abc import Iterator

ENCODINGS = ("utf-8", "iso-2022-jp")
# Of the protocol's 512 bytes, the rest go to the channel's name and the prefix that the server adds.
MAX_BYTES = 320

# ISO-2022-JP lacks these, but has their near twins.
_TWINS = str.maketrans("･～－ō", "・〜−o")
# Colours by number or in hex; then bold, reset, monospace, reverse, italic, struck, underlined.
_FORMATTING = re.compile(
    r"\x03(?:\d\d?(?:,\d\d?)?)?|\x04(?:[\da-f]{6}(?:,[\da-f]{6})?)?|[\x02\x0f\x11\x16\x1d\x1e\x1f]",
    re.ASCII | re.IGNORECASE,
)


def unformatted(text: str) -> str:
    return _FORMATTING.sub("", text)


def encode(text: str, encoding: str) -> bytes:
    return (text if encoding == "utf-8" else text.translate(_TWINS)).encode(encoding, "replace")


def decode(line: bytes, encoding: str) -> str:
    # Japanese clients send half-width katakana, which only the extended codec reads.
    return line.decode("utf-8" if encoding == "utf-8" else "iso2022_jp_ext", "replace")


def split(text: str, encoding: str) -> Iterator[str]:
    """Pieces of at most MAX_BYTES, broken after a space or a Japanese stop if there is one nearby."""
    while len(encode(text, encoding)) > MAX_BYTES:
        fits = min(len(text), MAX_BYTES)
        while len(encode(text[:fits], encoding)) > MAX_BYTES:
            fits -= 1
        cut = max(text.rfind(mark, fits // 2, fits) for mark in " 、。") + 1 or fits
        yield text[:cut]
        text = text[cut:]
    yield text
