"""The config written back out: the settings in force, and the reference of all keys."""

import json
from collections.abc import Iterator
from dataclasses import MISSING, Field
from typing import Any

from colocube_firmware.common.schema import keys
from colocube_firmware.config.presets import PRESETS
from colocube_firmware.config.settings import Config


def settings_in_force(config: Config) -> str:
    """Every setting as TOML, with secrets masked."""
    return "\n".join(_settings(config, ""))


def reference() -> str:
    """Markdown tables of every key and preset."""
    return "\n".join([*_presets(), *_reference(Config, "", "Top level", "")]) + "\n"


def _settings(section: Any, path: str) -> Iterator[str]:
    for name, spec in keys(section).items():
        value = getattr(section, name)
        if "kind" in spec.metadata:
            yield f"# {name} is not set" if value is None else f"{name} = {_written(spec, value)}"
    for name, spec in _sections(section):
        many, value = "most" in spec.metadata, getattr(section, name)
        for item in value if many else [value]:
            yield f"\n[[{path}{name}]]" if many else f"\n[{path}{name}]"
            yield from _settings(item, f"{path}{name}.")


def _presets() -> Iterator[str]:
    yield from ("## Presets", "", "| Preset | Differs from the defaults in |", "|---|---|")
    for name, preset in PRESETS.items():
        changes = [
            f"`{s}.{k} = {json.dumps(v)}`" for s, section in preset.items() for k, v in section.items()
        ]
        yield f"| `{name}` | {', '.join(changes) or 'Nothing'} |"


def _reference(cls: type, path: str, title: str, doc: str) -> Iterator[str]:
    yield from ("", f"## {title}", "", *((doc, "") if doc else ()))
    yield from ("| Key | Default | Allowed | Meaning |", "|---|---|---|---|")
    for name, spec in keys(cls).items():
        if kind := spec.metadata.get("kind"):
            unset = {None: "not set", MISSING: "required"}
            plain = spec.default is not None and spec.default is not MISSING
            default = f"`{_written(spec, spec.default)}`" if plain else unset[spec.default]
            yield f"| `{name}` | {default} | {kind.allowed} | {spec.metadata['doc']} |"
    for name, spec in _sections(cls):
        heading = f"`[[{path}{name}]]`" if "most" in spec.metadata else f"`[{path}{name}]`"
        yield from _reference(spec.metadata["section"], f"{path}{name}.", heading, spec.metadata["doc"])


def _sections(section: Any) -> list[tuple[str, Field[Any]]]:
    return [(name, spec) for name, spec in keys(section).items() if "section" in spec.metadata]


def _written(spec: Field[Any], value: Any) -> str:
    kind = spec.metadata["kind"]
    masked = kind.secret and value != spec.default  # everyone knows the default
    return '"********"' if masked else json.dumps(kind.write(value), ensure_ascii=False)
