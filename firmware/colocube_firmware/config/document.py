"""A config's text, changed statement by statement, so that all the rest stays as its owner typed it.

tomlkit refuses a whole file for typing that the config's reader forgives, so it gets one statement at a time.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import tomlkit

from colocube_firmware.common.schema import fold
from colocube_firmware.config.lenient_toml import statements, strict, without_strings

Place = tuple[str | int, ...]
"""Such as ("game", "time"), or ("webhooks", 0, "url")."""


@dataclass(eq=False)
class Statement:
    text: str
    line: int
    section: Place
    place: Place | None = None
    """None for a comment, an empty line, and a line that can't be read."""
    toml: str | None = None

    @property
    def header(self) -> bool:
        return self.text.lstrip().startswith("[")

    def within(self, place: Place) -> bool:
        return self.place is not None and self.place[: len(place)] == place


class Document:
    def __init__(self, text: str) -> None:
        self._names = cache(_names_in)  # the whole text is gone through again after each change
        self._read([text.removesuffix("\n")] if text else [])

    @property
    def text(self) -> str:
        return "".join(f"{statement.text}\n" for statement in self.statements)

    def has_comment(self, place: Place) -> bool:
        return any(_comments(s) for s in self.statements if s.place == place)

    def set(self, place: Place, value: Any) -> None:
        self._unfold(place)
        there = next((s for s in self.statements if s.place == place and not s.header), None)
        if there is None:
            self.remove(place)
            self._add(place, value)
            return
        there.text = _with_value(there, value)
        self._drop([s for s in self.statements if s.within(place) and s is not there])

    def remove(self, place: Place) -> None:
        self._unfold(place)
        if found := [s for s in self.statements if s.within(place)]:
            self._drop(found)

    def arrange(self, place: Place, origins: Sequence[int | None]) -> None:
        """Make a list of sections from its old entries, by their positions. None begins an empty one."""
        self._unfold((*place, 0))
        for s in self.statements:
            if s.header and s.place == place:  # the reader takes [webhooks] for a list of one
                s.text = re.sub(r"\[(.*?)\]", r"[[\1]]", s.text, count=1)
        self._read([s.text for s in self.statements])
        owners = list(self._entries(place))
        pairs = list(zip(owners, self.statements, strict=True))
        entries: list[str] = []
        for origin in origins:
            kept = [s.text for owner, s in pairs if origin is not None and owner == origin]
            entries += kept or ["", f"[[{_dotted(place)}]]"]
        first = next((n for n, owner in enumerate(owners) if owner is not None), len(owners))
        rest = [s.text for owner, s in pairs if owner is None]
        # At a header, so that no other section's keys end up under an entry.
        self._read([*rest[:first], *entries, *rest[first:]])

    def _entries(self, place: Place) -> Iterator[int | None]:
        """The entry that each statement belongs to. Comments right above an entry's header go with it."""
        owners: list[int | None] = []
        loose = 0
        for s in self.statements:
            if s.place is None:
                loose += 1
                continue
            index = s.place[len(place)] if s.within(place) and s.place != place else None
            owner = index if isinstance(index, int) else None
            above = self.statements[len(owners) : len(owners) + loose]
            gaps = [n for n, comment in enumerate(above) if not comment.text.strip()]
            apart = (gaps[-1] if gaps else 0) if s.header and owners else loose if s.header else 0
            owners += [None] * apart + [owner] * (loose - apart + 1)
            loose = 0
        yield from owners + [None] * loose

    def _unfold(self, place: Place) -> None:
        """Spell out a table in braces, or a list of them, that `place` lies in."""
        for s in self.statements:
            if s.toml and s.place and not s.header and s.place != place and place[: len(s.place)] == s.place:
                value, key = _value(s.toml), _dotted(s.place[len(s.section) :])
                texts = [other.text for other in self.statements]
                at = self.statements.index(s)
                if isinstance(value, dict) and not isinstance(place[len(s.place)], int):
                    texts[at : at + 1] = _comments(s) + [_pair(k, v, f"{key}.") for k, v in value.items()]
                else:
                    texts[at : at + 1] = _comments(s)
                    for entry in value if isinstance(value, list) else [value]:
                        if isinstance(entry, dict) and isinstance(place[len(s.place)], int):
                            texts += ["", f"[[{_dotted(s.place)}]]", *(_pair(*kv) for kv in entry.items())]
                self._read(texts)
                self._unfold(place)
                return

    def _add(self, place: Place, value: Any) -> None:
        section, name = place[:-1], str(place[-1])
        texts = [s.text for s in self.statements]
        near = [
            n
            for n, s in enumerate(self.statements)
            if (s.place == section if s.header else s.within(section) and len(s.section) <= len(section))
        ]
        home = self.statements[near[-1]].section if near else ()
        if examples := list(self._examples(section, name)) if home == section else []:
            texts.insert(examples[0] + 1, _pair(name, value))
        elif near:
            texts.insert(
                near[-1] + 1, _pair(name, value, "".join(f"{part}." for part in section[len(home) :]))
            )
        elif section:
            texts += [""] * bool(texts and texts[-1].strip()) + [f"[{_dotted(section)}]", _pair(name, value)]
        else:
            opening = next((n for n, text in enumerate(texts) if not text.lstrip().startswith("#")), 0)
            texts.insert(opening if texts and not texts[opening].strip() else 0, _pair(name, value))
        self._read(texts)

    def _examples(self, section: Place, name: str) -> Iterator[int]:
        """Where the key stands as a comment, unless that is under a header which is one too."""
        for n, s in enumerate(self.statements):
            if s.section == section:
                if re.match(r"\s*#\s*\[+[\w.]+\]+\s*(#|$)", s.text):
                    return
                if re.match(rf"\s*#\s*{re.escape(name)}\s*=", s.text):
                    yield n

    def _drop(self, dropped: Sequence[Statement]) -> None:
        self._read([text for s in self.statements for text in (_comments(s) if s in dropped else [s.text])])

    def _read(self, texts: Sequence[str]) -> None:
        self.statements: list[Statement] = []
        section: Place = ()
        lengths: dict[Place, int] = {}
        for line, text in statements("\n".join(texts)) if texts else ():
            toml, names = self._names(text)
            s = Statement(text, line, section, toml=toml)
            if s.header:
                # The keys under a header that can't be read belong nowhere.
                section = s.section = _opened(toml, names, lengths) if toml else ("", line)
                s.place = section if s.toml else None
            elif names:
                s.place = (*section, *names)
            self.statements.append(s)


def _names_in(statement: str) -> tuple[str | None, list[str]]:
    """The statement as TOML, and the parts of its key or header."""
    toml = strict(statement)
    if not toml or not tomllib.loads(toml):
        return toml, []
    return toml, _names(tomllib.loads(toml if toml.lstrip().startswith("[") else f"{_key(toml)}= 0"))


def _opened(header: str, names: list[str], lengths: dict[Place, int]) -> Place:
    place: Place = ()
    for n, name in enumerate(names, 1):
        place = (*place, name)
        if n == len(names) and header.lstrip().startswith("[["):
            lengths[place] = lengths.get(place, 0) + 1
        if place in lengths:
            place = (*place, lengths[place] - 1)
    return place


def _names(nested: Any) -> list[str]:
    if not isinstance(nested, dict) or not nested:
        return []
    ((name, inner),) = nested.items()
    return [fold(name), *_names(inner)]


def _dotted(place: Place) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in place if isinstance(part, str))


def _key(pair: str) -> str:
    return pair[: without_strings(pair).index("=")]


def _value(pair: str) -> Any:
    return tomllib.loads(f"value {pair.removeprefix(_key(pair))}")["value"]


def _comments(statement: Statement) -> list[str]:
    return re.findall("#.*", without_strings(statement.toml or ""))


def _with_value(statement: Statement, value: Any) -> str:
    assert statement.toml
    key = _key(statement.toml)
    pair = tomlkit.parse(f"value{statement.toml.removeprefix(key)}")
    pair["value"] = _item(value)
    text = key + pair.as_string().removeprefix("value").rstrip("\n")
    return "\n".join([*(comment for comment in _comments(statement) if comment not in text), text])


def _pair(name: str, value: Any, prefix: str = "") -> str:
    return f"{prefix}{tomlkit.key(name).as_string()} = {_item(value).as_string()}"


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
        # tomlkit writes ESC as TOML 1.1 does, which tomllib can't read.
        return tomlkit.value(json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f"))
    return tomlkit.item(value)
