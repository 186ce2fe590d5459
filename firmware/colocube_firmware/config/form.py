"""The schema as a form, in an owner's words.

A new key needs an entry in one of the pages in words/. It appears under its section, which is on the page
that has the section's entry.
"""

from collections.abc import Iterator
from dataclasses import MISSING, Field, asdict, replace
from typing import Any

from colocube_firmware.common.schema import keys
from colocube_firmware.common.values import Shape
from colocube_firmware.common.words import (
    LANGUAGES,
    own_name,
)
from colocube_firmware.config.describe import subsections
from colocube_firmware.config.masking import as_written
from colocube_firmware.config.settings import Config
from colocube_firmware.config.words import access, game, parts, prop, room, theme
from colocube_firmware.config.words.entry import Entry
from colocube_firmware.config.words.options import OPTIONS
from colocube_firmware.kits import kit_of
from colocube_firmware.model.events import TYPES
from colocube_firmware.model.levels import LEVELS, MODULES
from colocube_firmware.model.values import LEVEL, MODULE_LIST

PAGES = {"game": game, "prop": prop, "theme": theme, "parts": parts, "room": room, "access": access}
ENTRIES: dict[str, Entry] = {key: entry for page in PAGES.values() for key, entry in page.ENTRIES.items()}
_PAGE_OF = {key: name for name, page in PAGES.items() for key in page.ENTRIES}
_FIRST_EVENTS = ("solved", "failed", "started", "strike", "reset", "all")
CONTROLS = {
    "modules": MODULE_LIST.shape,
    "levels": Shape("list", 1, len(LEVELS), item=LEVEL.shape),
    "lines": Shape("lines"),
    "table": Shape("table"),
    "pin": Shape("whole", 2, 27),
    "percent": Shape("whole", 5, 100),
    "address": Shape("choice", options=tuple(map(hex, range(0x70, 0x78)))),
    "turns": Shape("list", 5, 5, item=Shape("choice", options=("0", "90", "180", "270"))),
    "panels": Shape("list", 5, 5, item=Shape("flag")),
    "events": Shape(
        "list", 0, 32, item=Shape("choice", options=tuple(dict.fromkeys((*_FIRST_EVENTS, *TYPES.values()))))
    ),
}

Table = dict[str, Any]


def needs_installer(key: str) -> bool:
    return key in ENTRIES and ENTRIES[key].installer


def shape_of(key: str, spec: Field[Any]) -> Shape:
    shape: Shape = spec.metadata["kind"].shape
    control = ENTRIES[key].control if key in ENTRIES else None
    return replace(CONTROLS[control], words=shape.words) if control else shape


def form(root: type = Config) -> Table:
    groups = [{**field, "fields": [field], "bare": True} for field in _fields(root, "")]
    groups = sorted([*groups, *_groups(root, "")], key=lambda group: group["order"])
    pages = [
        {"name": name, **_labelled(page.PAGE), "groups": [g for g in groups if g["page"] == name]}
        for name, page in PAGES.items()
    ]
    return {
        "pages": pages,
        "options": OPTIONS | {code: own_name(code) for code in LANGUAGES},
        "modules": {name: kit_of(name).title for name in MODULES},
    }


def _groups(cls: type, prefix: str) -> Iterator[Table]:
    for name, spec in subsections(cls):
        key, inner = prefix + name, spec.metadata["section"]
        yield {**_worded(key, spec), "most": spec.metadata.get("most"), "fields": _fields(inner, f"{key}.")}
        yield from _groups(inner, f"{key}.")


def _fields(cls: type, prefix: str) -> list[Table]:
    fields = [
        {
            **_worded(prefix + name, spec),
            "name": name,
            "shape": asdict(shape_of(prefix + name, spec)),
            "secret": spec.metadata["kind"].secret,
            "required": spec.default is MISSING,
            "default": None if spec.default is MISSING else as_written(spec, spec.default),
        }
        for name, spec in keys(cls).items()
        if "kind" in spec.metadata
    ]
    return sorted(fields, key=lambda field: field["order"])


def _worded(key: str, spec: Field[Any]) -> Table:
    """A key that has no words yet is shown all the same, last, as the config's reference describes it."""
    entry = ENTRIES.get(key, Entry(key, spec.metadata["doc"]))
    return {
        "key": key,
        **_labelled(entry),
        "page": _PAGE_OF.get(key, list(PAGES)[-1]),
        "order": [*ENTRIES, key].index(key),
        **{flag: value for flag in ("rare", "control") if (value := getattr(entry, flag))},
    }


def _labelled(entry: Entry) -> Table:
    return {"label": entry.label, "help": entry.help}
