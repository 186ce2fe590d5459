"""Changes keys in a config's text. The result is checked whole, as the service would read it."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import Field
from typing import TYPE_CHECKING, Any

from colocube_firmware.common.errors import BadInput, Failure, Mistake, renamed
from colocube_firmware.common.schema import Place, fold, keys
from colocube_firmware.common.words import Text
from colocube_firmware.config.load import MAX_CONFIG_BYTES, parse_config, read_config
from colocube_firmware.config.masking import as_written, is_mask, origin
from colocube_firmware.config.mending import standard_toml
from colocube_firmware.config.presets import PRESETS
from colocube_firmware.config.settings import Config

if TYPE_CHECKING:
    from colocube_firmware.config.document import Document

NAME = "config"
"""The source that mistakes name."""

_MOST_CHANGES = 500  # more than the config has keys

Table = dict[str, Any]


def edited(text: str, changes: Mapping[str, Any]) -> str:
    """`changes` is nested as in the TOML. None takes a key out, and a mask keeps a secret as it is.

    A list of sections is replaced whole. Raises BadInput with every mistake, the text's own too.
    """
    from colocube_firmware.config.document import Document  # tomlkit is slow to import

    mistakes: list[str] = []
    raw = tomllib.loads(toml := standard_toml(text, NAME, mistakes))
    old, _ = read_config(raw)
    merger = _Merger()
    new, wrong_keys = read_config(merged := merger.section(old, raw, changes, ()))
    lost = {mistake.key for mistake in merger.mistakes}
    wrong_keys = merger.mistakes + [mistake for mistake in wrong_keys if mistake.key not in lost]
    if mistakes := mistakes + renamed(wrong_keys, NAME):
        raise BadInput(*mistakes)

    document = Document(toml)
    for place, origins in merger.origins.items():
        was = _at(raw, place)
        if (was or origins) and not (isinstance(was, list) and origins == list(range(len(was)))):
            document.arrange(place, origins)
    _write(document, new, merged, merger.touched)
    text = document.text()
    if len(text.encode(errors="replace")) > MAX_CONFIG_BYTES:
        problem = Text("the file would be larger than the limit of {size} KiB.", size=MAX_CONFIG_BYTES >> 10)
        raise BadInput(Mistake(problem, source=NAME))
    if parse_config(text, NAME) != new:
        raise Failure(
            Text("The config file is laid out in a way that can't be edited here. Nothing was changed.")
        )
    return text


class _Merger:
    """Lays the changes over what the file says. What is wrong with a value is left for the schema to say."""

    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []
        self.touched: list[tuple[Place, Field[Any] | None]] = []
        self.origins: dict[Place, list[int | None]] = {}
        self._changes = 0

    def section(self, old: Any, raw: Table, changes: Mapping[str, Any], path: Place) -> Table:
        self._changes += len(changes)
        if self._changes > _MOST_CHANGES:
            raise BadInput(
                Mistake(Text("a change has at most {most} keys.", most=_MOST_CHANGES), source=NAME)
            )
        for given, value in changes.items():
            name = fold(given)
            spec, place = keys(old).get(name), (*path, name)
            if spec and _secret(spec) and is_mask(value):
                continue
            was = _at(raw, (name,))
            raw = {k: v for k, v in raw.items() if fold(k) != name}
            if spec and "most" in spec.metadata:
                value = self._entries(spec, getattr(old, name), [] if value is None else value, place)
            elif spec and "section" in spec.metadata and isinstance(value, Mapping):
                value = self.section(getattr(old, name), was if isinstance(was, dict) else {}, value, place)
            else:
                self.touched.append((place, spec))
            if value is not None or (spec is None and was is None):
                raw[name] = value
        return raw

    def _entries(self, spec: Field[Any], old: tuple[Any, ...], sent: Any, place: Place) -> Any:
        sent = [sent] if isinstance(sent, Mapping) else sent
        if not isinstance(sent, list) or len(sent) > spec.metadata["most"]:
            return sent
        if not all(isinstance(entry, Mapping) for entry in sent):
            return sent
        known = keys(spec.metadata["section"])
        entries, origins = [], []
        for n, given in enumerate(sent):
            entry = {fold(name): value for name, value in given.items() if value is not None}
            source = None
            for name, value in list(entry.items()):
                if name in known and _secret(known[name]) and is_mask(value):
                    if (source := origin(value, given, old)) is None:
                        key = f"{'.'.join(map(str, place))}[{n + 1}].{name}"
                        self.mistakes.append(
                            Mistake(Text("it is not known what this mask stood for. Type it anew."), key)
                        )
                    entry[name] = (
                        None if source is None else as_written(known[name], getattr(old[source], name))
                    )
            entries.append({name: value for name, value in entry.items() if value is not None})
            origins.append(source)
            self.touched += [((*place, n, name), inner) for name, inner in known.items()]
        self.origins[place] = _likest(entries, origins, old)
        return entries


def _likest(entries: list[Table], origins: list[int | None], old: tuple[Any, ...]) -> list[int | None]:
    """Give each entry the old one that it most likely was, so that its comments stay with it."""

    def shared(entry: Table, other: Any) -> list[str]:
        specs = keys(other).items()
        return [
            name
            for name, spec in specs
            if getattr(other, name) != spec.default
            and entry.get(name) == as_written(spec, getattr(other, name))
        ]

    scores = [
        (-len(shared(e, o)), abs(n - m), n, m) for n, e in enumerate(entries) for m, o in enumerate(old)
    ]
    for score, moved, n, m in sorted(scores):
        if origins[n] is None and m not in origins and (score or (not moved and len(entries) == len(old))):
            origins[n] = m
    return origins


def _write(document: "Document", new: Config, merged: Table, touched: list[tuple[Place, Any]]) -> None:
    raw = tomllib.loads(document.text())
    preset, _ = read_config({"preset": new.preset})
    for place, spec in touched:
        if _at(merged, place) is None:
            if _at(raw, place) is not None:
                document.remove(place)
            continue
        value, there = _setting(new, place), _at(raw, place)
        in_entry = any(isinstance(part, int) for part in place)
        unset = spec.default if in_entry or place == ("preset",) else _setting(preset, place)
        if value in ([unset] if there is None else _read(spec, there)):
            continue
        follows_preset = any(_at(other, place) is not None for other in PRESETS.values())
        # Out of the file, it follows the next change of preset. A line with a note on it is meant to stay.
        if value == unset and follows_preset and not document.has_comment(place):
            document.remove(place)
        else:
            document.set(place, as_written(spec, value))


def _read(spec: Field[Any], raw: Any) -> Iterator[Any]:
    with suppress(ValueError):
        yield spec.metadata["kind"].read(raw)


def _secret(spec: Field[Any]) -> bool:
    return "kind" in spec.metadata and bool(spec.metadata["kind"].secret)


def _at(raw: Any, place: Place) -> Any:
    for part in place:
        if isinstance(part, int):
            raw = raw[part] if isinstance(raw, list) and part < len(raw) else None
        else:
            raw = (
                next((v for k, v in raw.items() if fold(k) == part), None) if isinstance(raw, dict) else None
            )
    return raw


def _setting(config: Any, place: Place) -> Any:
    for part in place:
        config = config[part] if isinstance(part, int) else getattr(config, part)
    return config
