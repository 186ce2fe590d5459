"""Fills a dataclass from what a user wrote, collecting every mistake. Serves the config and the commands."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import MISSING, Field, field, fields
from typing import Any, TypeVar

from colocube_firmware.common.errors import Mistake, did_you_mean, quoted
from colocube_firmware.common.values import Kind
from colocube_firmware.common.words import Text, message_of, sentences

T = TypeVar("T")
_MOST_UNKNOWN = 50  # each costs a search for what was meant, and nobody reads more
REQUIRED: Any = MISSING
Place = tuple[str | int, ...]
"""Where a key is, such as ("game", "time") or ("webhooks", 0, "url")."""


def key(default: Any, kind: Kind, doc: str) -> Any:
    """A field that a user may set. Secrets stay out of `repr`, and so out of logs."""
    return field(default=default, repr=not kind.secret, metadata={"kind": kind, "doc": doc})


def section(cls: type, doc: str) -> Any:
    """A nested section, all of whose keys have defaults."""
    return field(default_factory=cls, metadata={"section": cls, "doc": doc})


def sections(cls: type, most: int, doc: str) -> Any:
    """An list of sections, read as a tuple."""
    return field(default=(), metadata={"section": cls, "most": most, "doc": doc})


def keys(cls: Any) -> dict[str, Field[Any]]:
    return {f.name: f for f in fields(cls) if f.metadata}


def fold(name: object) -> str:
    return str(name).strip().lower().replace("-", "_")


def read(
    cls: type[T],
    raw: Mapping[str, Any],
    mistakes: list[Mistake],
    under: Mapping[str, Any] = {},
    check: Callable[[T], Iterable[Mistake]] = lambda built: (),
) -> T | None:
    """Build `cls` from `raw`, over the values in `under`.

    A wrong key keeps its default, so that the rest can still be checked. None if a required key is wanting.
    `check` finds what is wrong between keys.
    """
    reader = _Reader(cls, mistakes)
    built = reader.section(cls, raw, under, "")
    for mistake in check(built) if built else ():
        entry, dot, rest = mistake.key.partition("].")
        mistakes.append(Mistake(mistake.problem, reader.as_written.get(entry, entry) + dot + rest))
    return built


def dotted_names(cls: type, prefix: str = "") -> Iterator[str]:
    for name, spec in keys(cls).items():
        yield prefix + name
        if "section" in spec.metadata:
            yield from dotted_names(spec.metadata["section"], f"{prefix}{name}.")


class _Reader:
    def __init__(self, root: type, mistakes: list[Mistake]) -> None:
        self._root, self._mistakes = root, mistakes
        self._unknowns = 0
        self.as_written: dict[str, str] = {}
        """Entries move up where one can't be built, and a mistake must name the one that was written."""

    def section(self, cls: type[T], raw: Mapping[str, Any], under: Mapping[str, Any], path: str) -> T | None:
        known = keys(cls)
        given: dict[str, Any] = {}
        for name, value in raw.items():
            if fold(name) not in known:
                self._unknown(name, known, path)
            elif fold(name) in given:
                self._mistakes.append(
                    Mistake(Text("given twice, in different spellings."), path + fold(name))
                )
            else:
                given[fold(name)] = value

        values: dict[str, Any] = {}
        for name, spec in known.items():
            required = spec.default is MISSING and spec.default_factory is MISSING
            try:
                if name in given or name in under:
                    values[name] = self._value(spec, given.get(name, MISSING), under.get(name), path + name)
                elif required:
                    raise ValueError(Text("missing; give {allowed}.", allowed=spec.metadata["kind"].allowed))
            except ValueError as error:
                self._mistakes.append(Mistake(message_of(error), path + name))
            if required and name not in values:
                values[name] = MISSING
        return None if any(value is MISSING for value in values.values()) else cls(**values)

    def _value(self, spec: Field[Any], raw: Any, under: Any, path: str) -> Any:
        if "kind" in spec.metadata:
            return spec.metadata["kind"].read(under if raw is MISSING else raw)
        cls, most = spec.metadata["section"], spec.metadata.get("most")
        if most is None:
            if raw is not MISSING and not isinstance(raw, Mapping):
                raise ValueError(
                    Text(
                        "must be a section, headed [{path}], with any of: {keys}.",
                        path=path,
                        keys=", ".join(keys(cls)),
                    )
                )
            return self.section(cls, {} if raw is MISSING else raw, under or {}, f"{path}.")
        items = [raw] if isinstance(raw, Mapping) else raw
        if not isinstance(items, list) or len(items) > most or not all(isinstance(i, Mapping) for i in items):
            raise ValueError(
                Text("must be up to {most} sections, each headed [[{path}]].", most=most, path=path)
            )
        built: list[Any] = []
        for n, item in enumerate(items, 1):
            if (entry := self.section(cls, item, {}, f"{path}[{n}].")) is not None:
                built.append(entry)
                self.as_written[f"{path}[{len(built)}"] = f"{path}[{n}"
        return tuple(built)

    def _unknown(self, name: str, known: Mapping[str, object], path: str) -> None:
        self._unknowns += 1
        if self._unknowns > _MOST_UNKNOWN:
            if self._unknowns == _MOST_UNKNOWN + 1:
                self._mistakes.append(Mistake(Text("more keys are unknown, and are not listed.")))
            return
        elsewhere = [d for d in dotted_names(self._root) if d.rpartition(".")[2] == fold(name)]
        hint = did_you_mean(fold(name), known)
        if elsewhere == [fold(name)]:
            hint = Text(" It belongs at the top of the file, before any [section].")
        elif elsewhere:
            hint = Text(' Did you mean "{word}"?', word=elsewhere[0])
        allowed = (
            Text("Allowed here: {keys}.", keys=", ".join(known)) if known else Text("None are taken here.")
        )
        problem = sentences(Text("unknown key.{hint}", hint=hint), allowed)
        self._mistakes.append(Mistake(problem, path + quoted(name)[1:-1]))
