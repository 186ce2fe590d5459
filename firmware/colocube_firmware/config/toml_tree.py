"""Puts a config's statements together. Unlike TOML, it lets a section be opened again further down."""

from typing import Any

from colocube_firmware.common.errors import quoted
from colocube_firmware.common.schema import fold

Table = dict[str, Any]


class GivenTwice(Exception):
    pass


class Tree:
    def __init__(self) -> None:
        self.root: Table = {}
        self._section = self.root
        self._lines: dict[tuple[int, str], int] = {}
        self._spellings: dict[tuple[int, str], str] = {}

    def open(self, header: Table, line: int) -> None:
        """`header` is that line parsed alone: [a.b] is {"a": {"b": {}}}, and [[a]] {"a": [{}]}."""
        table, self._section = self.root, {}  # the keys under a header that fails go nowhere
        while header:
            ((name, inner),) = header.items()
            name = self._spellings.setdefault((id(table), fold(name)), name)
            self._lines.setdefault((id(table), name), line)
            there = table.setdefault(name, type(inner)())
            if isinstance(there, list) and isinstance(inner, list):
                there += inner
                header = {}
            else:
                header = inner
            if isinstance(there, list) and there and inner:
                there = there[-1]
            if not isinstance(there, dict) or isinstance(header, list):
                raise self._given_twice(table, name)
            table = there
        self._section = table

    def add(self, pair: Table, line: int) -> None:
        self._merge(self._section, pair, line)

    def _merge(self, table: Table, more: Table, line: int) -> None:
        for name, value in more.items():
            self._lines.setdefault((id(table), name), line)
            there = table.setdefault(name, {} if isinstance(value, dict) else value)
            if isinstance(there, dict) and isinstance(value, dict):
                self._merge(there, value, line)
            elif there is not value and (type(there), there) != (type(value), value):
                raise self._given_twice(table, name)

    def _given_twice(self, table: Table, name: str) -> GivenTwice:
        first = self._lines.get((id(table), name))
        where = f"on line {first}" if first else "above"
        return GivenTwice(f"{quoted(name)} is given twice, here and {where}, and the two differ; keep one.")
