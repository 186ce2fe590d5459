"""Standard TOML, edited by tomlkit, so that its comments and layout stay."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT, Table

from colocube_firmware.common.schema import Place, fold
from colocube_firmware.config.mending.sections import toml_string
from colocube_firmware.config.mending.statements import comments, split_off_heading, statements


class Document:
    def __init__(self, toml: str) -> None:
        """`toml` is from `standard_toml`."""
        # To tomlkit, the comments above a header end the section before. They are kept out of its sight,
        # so that they move with their own section and no new key comes between.
        lines: list[str] = []
        headings = []
        for _, statement in statements(toml):
            if statement.lstrip().startswith("["):
                lines, heading = split_off_heading(lines)
                headings.append("".join(f"{line}\n" for line in heading) + statement.partition("[")[0])
                statement = statement.lstrip()
            lines.append(statement)
        self._root = tomlkit.parse("".join(f"{line}\n" for line in lines))
        self._headings = list(zip(_tables(self._root), headings, strict=True))

    def text(self) -> str:
        for table, heading in self._headings:
            table.trivia.indent = heading
        return self._root.as_string().lstrip("\n")

    def has_comment(self, place: Place) -> bool:
        table, name = self._find(place)
        return name in table and bool(table.item(name).trivia.comment)

    def set(self, place: Place, value: Any, comment: str = "") -> None:
        table, name = self._find(place)
        if isinstance(table.get(name), Table):
            self.remove(place)
        elif name in table:
            _keep(comments(table.item(name).as_string()), table)
        table[name] = _item(value).comment(comment) if comment else _item(value)

    def remove(self, place: Place) -> None:
        table, name = self._find(place)
        old = table.item(name)
        del table[name]
        _keep(comments(f"{old.as_string()} {old.trivia.comment}"), table)

    def arrange(self, place: Place, origins: Sequence[int | None]) -> None:
        """Make a list of sections from its old entries, by their positions. None begins an empty one."""
        table, name = self._find(place)
        old = table.get(name, [])
        old = [old] if isinstance(old, Table) else old  # the schema takes [webhooks] for a list of one
        entries = tomlkit.aot()
        for origin in origins:
            entries.append(tomlkit.table() if origin is None else old[origin])
        table[name] = entries

    def _find(self, place: Place) -> tuple[Any, str]:
        """The key's table, which is made if need be, and its name there."""
        table: Any = self._root
        for part in place[:-1]:
            if isinstance(part, str) and (part := _spelling(part, table)) not in table:
                table[part] = tomlkit.table()
            table = table[part]
        return table, _spelling(str(place[-1]), table)


def _tables(parent: Mapping[str, Any]) -> Iterator[Table]:
    for value in parent.values():
        for table in value if isinstance(value, AoT) else [value]:
            if isinstance(table, Table):
                yield table
                yield from _tables(table)


def _spelling(name: str, table: Mapping[str, Any]) -> str:
    return next((spelled for spelled in table if fold(spelled) == name), name)


def _keep(notes: list[str], table: Table) -> None:
    for note in notes:
        table.add(tomlkit.comment(note.lstrip("# ")))


def _item(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({name: _item(inner) for name, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(_item(inner) for inner in value)
        return array
    if isinstance(value, str):
        if '"' in value and "'" not in value and value.isprintable():
            return tomlkit.string(value, literal=True)
        return tomlkit.value(toml_string(value))  # tomlkit writes ESC as TOML 1.1 does, which tomllib refuses
    return tomlkit.item(value)
