"""The config written back out."""

import json
from collections.abc import Iterator
from dataclasses import Field
from typing import Any

from colocube_firmware.common.schema import keys
from colocube_firmware.config.settings import Config


def settings_in_force(config: Config) -> str:
    """Every setting as TOML, with secrets masked."""
    return "\n".join(_settings(config, ""))


def _settings(section: Any, path: str) -> Iterator[str]:
    for name, spec in keys(section).items():
        value = getattr(section, name)
        if "kind" in spec.metadata:
            unset = f"# {name} is not set" if spec.default is None else f'{name} = "off"'
            yield unset if value is None else f"{name} = {written(spec, value)}"
    for name, spec in subsections(section):
        many, value = "most" in spec.metadata, getattr(section, name)
        for item in value if many else [value]:
            yield f"\n[[{path}{name}]]" if many else f"\n[{path}{name}]"
            yield from _settings(item, f"{path}{name}.")


def subsections(section: Any) -> list[tuple[str, Field[Any]]]:
    return [(name, spec) for name, spec in keys(section).items() if "section" in spec.metadata]


def written(spec: Field[Any], value: Any) -> str:
    kind = spec.metadata["kind"]
    masked = kind.secret and value != spec.default  # everyone knows the default
    return '"********"' if masked else json.dumps(kind.write(value), ensure_ascii=False)
