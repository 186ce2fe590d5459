"""Takes the config's secrets out of text that is to be sent to someone else."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any
from urllib.parse import parse_qsl, quote, quote_plus, unquote, urlsplit

from colocube_firmware.common.schema import keys
from colocube_firmware.config import Config
from colocube_firmware.config.masking import MASK

_PIECE = 12
"""So long a piece of a secret is masked even without the rest, as an error may cut its quotation short."""
_SHORT = 6
"""A shorter secret is masked only as a whole word, or the masks in other words would spell it out."""


class Secrets:
    def __init__(self, configs: Iterable[Config]) -> None:
        values = {value for config in configs for value in _secrets(config)}
        forms = {form.lower() for value in values for form in _forms(value) if form.strip()}
        self._pieces = {form[at : at + _PIECE] for form in forms for at in range(len(form) - _PIECE + 1)}
        self._wholes = [
            re.compile(
                re.escape(form) if len(form) >= _SHORT else rf"(?<![a-z0-9]){re.escape(form)}(?![a-z0-9])",
                re.IGNORECASE,
            )
            for form in forms
            if len(form) < _PIECE
        ]

    def masked(self, text: str) -> str:
        spans = [found.span() for whole in self._wholes for found in whole.finditer(text)]
        spans += [
            (at, at + _PIECE) for at in range(len(text)) if text[at : at + _PIECE].lower() in self._pieces
        ]
        hidden = {at for start, end in spans for at in range(start, end)}
        stretches = groupby(range(len(text)), hidden.__contains__)
        return "".join(MASK if secret else "".join(text[at] for at in places) for secret, places in stretches)


def _secrets(section: Any) -> Iterator[str]:
    for name, spec in keys(section).items():
        value = getattr(section, name)
        if "section" in spec.metadata:
            for item in value if "most" in spec.metadata else [value]:
                yield from _secrets(item)
        elif spec.metadata["kind"].secret and value != spec.default:  # everyone knows the default
            written = spec.metadata["kind"].write(value)
            for text in map(str, written.values() if isinstance(written, dict) else [written]):
                yield text
                yield from _parts(text)


def _parts(text: str) -> Iterator[str]:
    """What may turn up alone: a URL's host, password or key, or a key within a body or a header."""
    yield from (word for word in re.findall(r"[\w.+~-]+", text) if len(word) >= _SHORT and not word.isalpha())
    try:
        url = urlsplit(text)
    except ValueError:
        return
    if url.netloc:
        yield from filter(None, (url.hostname, url.username, url.password, unquote(url.password or "")))
        yield from (value for _, value in parse_qsl(url.query) if len(value) >= _SHORT)
        yield from (step for step in url.path.split("/") if len(step) >= _SHORT)
        if url.password:
            yield base64.b64encode(unquote(f"{url.username}:{url.password}").encode()).decode()


def _forms(value: str) -> set[str]:
    """As it stands in a log line, in an address, in JSON or TOML, and in a Python error."""
    return {
        value,
        "".join(c if c.isprintable() else " " for c in value),
        quote(value, safe=""),
        quote_plus(value),
        json.dumps(value)[1:-1],
        json.dumps(value, ensure_ascii=False)[1:-1],
        repr(value)[1:-1],
        repr(value.encode())[2:-1],
    }
