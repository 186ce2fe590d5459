"""The schema as a form, in an owner's words.

A new key needs an entry in one of words/*.toml, each of which is a page. It appears under its section, which
is on the page whose file has the section's entry. An entry is headed by the dotted name, and holds:

    en = ["The label", "A sentence of help."]
    ja = [...]
    rare = true        folded away
    installer = true   the installer must run again after a change
    control = "lines"  one of CONTROLS, for a Kind whose shape says less than a form needs

words/options.toml names the values of choices.
"""

import tomllib
from collections.abc import Iterator
from dataclasses import MISSING, Field, asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from colocube_firmware.common.schema import keys
from colocube_firmware.common.values import Shape
from colocube_firmware.config.describe import subsections
from colocube_firmware.config.masking import as_written
from colocube_firmware.config.settings import Config
from colocube_firmware.model.events import TYPES

PAGES = ("game", "prop", "theme", "parts", "room", "access")
_FIRST_EVENTS = ("solved", "failed", "started", "strike", "reset", "all")
CONTROLS = {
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


@cache
def page_words(name: str) -> Table:
    return tomllib.loads((Path(__file__).with_name("words") / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def words() -> Table:
    """By dotted name, with each entry's page and its place there."""
    entries = ((page, name, entry) for page in PAGES for name, entry in page_words(page).items())
    return {name: {**entry, "page": page, "order": n} for n, (page, name, entry) in enumerate(entries)}


def recipes() -> Any:
    return tomllib.loads(Path(__file__).with_name("recipes.toml").read_text(encoding="utf-8"))["recipe"]


def needs_installer(key: str) -> bool:
    return bool(words().get(key, {}).get("installer"))


def shape_of(key: str, spec: Field[Any]) -> Shape:
    shape: Shape = spec.metadata["kind"].shape
    control = words().get(key, {}).get("control")
    return replace(CONTROLS[control], words=shape.words) if control else shape


def form(root: type = Config) -> Table:
    groups = [{**field, "fields": [field], "bare": True} for field in _fields(root, "")]
    groups = sorted([*groups, *_groups(root, "")], key=lambda group: group["order"])
    pages = [
        {"name": page, **page_words(page)["page"], "groups": [g for g in groups if g["page"] == page]}
        for page in PAGES
    ]
    return {"pages": pages, "options": page_words("options")}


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
    plain = [key, spec.metadata["doc"]]
    return {"key": key, "en": plain, "ja": plain, "page": PAGES[-1], "order": len(words())} | dict(
        words().get(key, {})
    )
