"""Gathers a config's statements so that each section stands once, under a header, with all its keys.

TOML forbids what pasting an example at the end of a file leads to: a section that is opened again, or a
key that is given again with the same value.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from colocube_firmware.common.errors import quoted
from colocube_firmware.common.schema import fold, keys
from colocube_firmware.common.words import Text
from colocube_firmware.config.mending.statements import comments, contents, parse, split_off_heading

Table = dict[str, Any]


class GivenTwice(Exception):
    pass


class Outline:
    def __init__(self, schema: type) -> None:
        self._root = self._section = _Section((), schema)
        self._loose: list[str] = []

    def add(self, statement: str, parsed: Table, line: int) -> None:
        """`parsed` is the statement alone: [a.b] is {"a": {"b": {}}}, and [[a]] is {"a": [{}]}."""
        if not parsed:
            self._loose.append(statement)
            return
        loose, self._loose = self._loose, []
        if not statement.lstrip().startswith("["):
            self._section.add(statement, parsed, line, loose)
            return
        rest, heading = split_off_heading(loose)
        self._section.lines += rest
        self._section = _Section((), None)  # the keys under a header that fails go nowhere
        section, names = self._root, []
        while parsed:
            ((name, inner),) = parsed.items()
            names.append(name)
            section = section.enter(name, line, new_entry=isinstance(inner, list))
            parsed = inner if isinstance(inner, dict) else {}
        if not section.header and section.path == tuple(names) and section.listed == isinstance(inner, list):
            section.header = [*heading, statement]
        else:
            section.lines += [*heading, *comments(statement)]
        self._section = section

    def text(self) -> str:
        self._section.lines += self._loose
        return "".join(f"{line}\n" for line in self._root.written())


class _Section:
    def __init__(self, path: tuple[str, ...], schema: type | None, listed: bool = False) -> None:
        self.path, self.listed = path, listed
        self.header: list[str] = []
        self.lines: list[str] = []
        self._known = keys(schema) if schema else {}
        self._values: Table = {}
        self._first_lines: dict[str, int] = {}
        self._statements: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        self._inner: dict[str, list[_Section]] = {}

    def written(self) -> Iterator[str]:
        dotted = ".".join(map(_key, self.path))
        if self.path:
            yield from self.header or ["", f"[[{dotted}]]" if self.listed else f"[{dotted}]"]
        yield from self.lines
        for entries in self._inner.values():
            for section in entries:
                yield from section.written()

    def add(self, statement: str, parsed: Table, line: int, above: Sequence[str] = ()) -> None:
        ((name, value),) = parsed.items()
        name, there = self._earlier(name, line)
        if (type(there), there) == (type(value), value):
            self.lines += [*above, *comments(statement)]
        elif isinstance(value, dict) and (
            there is not None or "section" in self._spec(name) or not re.match(r"[^.=]*=", statement)
        ):
            self.enter(name, line)._spread(statement, line, above)
        elif there is not None:
            raise self._given_twice(name)
        elif "most" in self._spec(name) and isinstance(value, list) and all(type(v) is dict for v in value):
            self.lines += [*above, *comments(statement)]
            self._values[name], self._inner[name] = [], []
            for entry in contents(statement):
                self.enter(name, line, new_entry=True)._spread(f"entry = {entry}", line)
        else:
            self.lines += [*above, statement]
            self._values[name], self._statements[name] = value, statement

    def enter(self, name: str, line: int, new_entry: bool = False) -> "_Section":
        name, there = self._earlier(self._spellings.setdefault(fold(name), name), line)
        entries, braces = self._inner.get(name, []), self._statements.get(name)
        if entries and not new_entry:
            return entries[-1]
        if not isinstance(there, (list if new_entry else dict) | None) or (braces and new_entry):
            raise self._given_twice(name)
        section = _Section((*self.path, name), self._spec(name).get("section"), new_entry)
        self._inner[name] = [*entries, section]
        self._values[name] = [*(there or []), section._values] if new_entry else section._values
        if braces:  # nothing can be added to a table in braces
            self.lines.remove(self._statements.pop(name))
            section._spread(braces, line)
        return section

    def _spread(self, statement: str, line: int, above: Sequence[str] = ()) -> None:
        self.lines += [*above, *comments(statement)]
        for pair in contents(statement):
            self.add(pair, parse(pair), line)

    def _earlier(self, name: str, line: int) -> tuple[str, Any]:
        """The name as it was first spelled, if it is a section's, and what it holds so far."""
        name = self._spellings.get(fold(name), name)
        self._first_lines.setdefault(name, line)
        return name, self._values.get(name)

    def _spec(self, name: str) -> Any:
        return spec.metadata if (spec := self._known.get(fold(name))) else {}

    def _given_twice(self, name: str) -> GivenTwice:
        first = self._first_lines[name]
        return GivenTwice(
            Text(
                "{name} is given twice, here and on line {first}, and the two differ; keep one.",
                name=quoted(name),
                first=first,
            )
        )


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else toml_string(name)


def toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
