"""A config as nested JSON with its secrets masked, and what a mask stands for when it comes back."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import Field
from typing import Any

from colocube_firmware.common.schema import keys

MASK = "********"
# In a list a mask also says which entry it came from, since entries move: by position and by a short check.
_MASK = re.compile(r"\*{8}(?:-([0-9]{1,3})-([0-9a-f]{4}))?")


def as_written(spec: Field[Any], value: Any) -> Any:
    """None is a key that is not set."""
    kind = spec.metadata["kind"]
    if value is None:
        return "off" if "off" in kind.shape.words else None
    return kind.write(value)


def masked(section: Any, mask: str = MASK) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    for name, spec in keys(section).items():
        value = getattr(section, name)
        if "most" in spec.metadata:
            shown[name] = [masked(entry, f"{MASK}-{n}-{_check(entry)}") for n, entry in enumerate(value, 1)]
        elif "section" in spec.metadata:
            shown[name] = masked(value, mask)
        elif spec.metadata["kind"].secret and value not in (None, spec.default):  # all know the default
            shown[name] = mask
        else:
            shown[name] = as_written(spec, value)
    return shown


def is_mask(value: object) -> bool:
    return isinstance(value, str) and bool(_MASK.fullmatch(value))


def origin(mask: str, sent: Mapping[str, Any], entries: Sequence[Any]) -> int | None:
    """The position in `entries` of the one that the entry `sent` has this mask from. None if unsure."""
    found = _MASK.fullmatch(mask)
    assert found
    if found[1]:
        fits = [n for n, entry in enumerate(entries) if _check(entry) == found[2]]
        return int(found[1]) - 1 if int(found[1]) - 1 in fits else next(iter(fits), None)
    fits = [n for n, entry in enumerate(entries) if len(entries) == 1 or _agrees(sent, masked(entry))]
    return fits[0] if len(fits) == 1 else None


def changed_keys(old: Any, new: Any, prefix: str = "") -> Iterator[str]:
    """Dotted. A list of sections counts as one key."""
    for name, spec in keys(old).items():
        if "section" in spec.metadata and "most" not in spec.metadata:
            yield from changed_keys(getattr(old, name), getattr(new, name), f"{prefix}{name}.")
        elif getattr(old, name) != getattr(new, name):
            yield prefix + name


def _agrees(sent: Mapping[str, Any], shown: Mapping[str, Any]) -> bool:
    return all(shown.get(name) == value for name, value in sent.items())


def _check(entry: Any) -> str:
    """Of all its secrets together, and far too short to tell any of them."""
    secrets = [getattr(entry, name) for name, spec in keys(entry).items() if spec.metadata["kind"].secret]
    return f"{zlib.crc32(ascii(secrets).encode()) & 0xFFFF:04x}"
