"""A kit's data as JSON."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from colocube_engine import Cube
from colocube_firmware.model.events import plain


def for_pages(data: Any) -> Any:
    """A record has a key a field. A text stays whole, to be translated for its reader."""
    if isinstance(data, Cube):
        return str(data)
    if isinstance(data, Mapping):
        return {str(key): for_pages(value) for key, value in data.items()}
    if hasattr(data, "_asdict"):
        return for_pages(data._asdict())
    if is_dataclass(data):
        return {field.name: for_pages(getattr(data, field.name)) for field in fields(data)}
    return [for_pages(item) for item in data] if isinstance(data, list | tuple) else plain(data)
