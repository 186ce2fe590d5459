"""TOML as people type it. Each statement is parsed alone, so that every broken one is reported."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from colocube_firmware.config.toml_tree import GivenTwice, Tree

MOST_KEY_PARTS = 16  # the parser's memory grows with the square of their number
_MOST_BROKEN_LINES = 50
_MOST_MENDS = 300
_LONGEST_BARE_VALUE = 500

_PLAIN = str.maketrans({"\xa0": " ", "\u3000": " ", "＝": "="})
_QUOTES = "\"'“”„‘’"
_STRAIGHT = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_TRIPLE = r'''"""(?:[^\\]|\\.|\\\n)*?"{3,5}|''' + r"""'''[\s\S]*?'{3,5}"""
_TOKEN = re.compile(
    rf"(?P<kept>{_TRIPLE}|{_STRAIGHT}|#.*)"
    rf"|(?P<curly>[“”„‘’].*?[{_QUOTES}](?=\s*(?:[,\]}}#=＝]|$)))"
    rf"|(?P<unclosed>[{_QUOTES}].*)|[\s\S]",
    re.MULTILINE,
)
_MAY_SPAN_LINES = re.compile(r"""[^=＝#\n]*+[=＝][^\S\n]*+(?:[\[{]|"{3}|'{3})""")
# A clean file needs none of the rest, so they are left for `re` to compile on use.
_LONG_KEY = rf"(?:\.[\w \t-]*+){{{MOST_KEY_PARTS}}}"
_KEY = r"\s*+(?P<key>[\w.-]++)\s*+[=＝]\s*+"
_END = r"(?:\s++#.*|\s*+)"
# Only the outer pair is straightened: what stands between may be a password.
_CURLY = rf"""[“”„‘’].*?[{_QUOTES}]|"[^"]*?[“”]|'[^']*?[‘’]"""
_CURLY_VALUE = rf"{_KEY}(?!(?:{_STRAIGHT}){_END}$)(?P<value>{_CURLY}){_END}"
_BARE_VALUE = rf"""{_KEY}(?P<value>[^{_QUOTES}\[{{#\\][^"'#\\]*?){_END}"""


class _Hopeless(Exception):
    """There is no point in reading on."""


def parse_toml(text: str, name: str, mistakes: list[str]) -> dict[str, Any]:
    """Curly quotes and unquoted values, such as `time = 15:00` or `ticks = False`, are read as meant."""
    tree, broken, mends = Tree(), 0, 0
    for line, statement in statements(text):
        if not statement.strip():
            continue
        try:
            try:
                parsed = _parse(statement)
            except tomllib.TOMLDecodeError:
                mends += 1
                parsed = _parse(_mend(statement))
            (tree.open if statement.lstrip().startswith("[") else tree.add)(parsed, line)
        except (tomllib.TOMLDecodeError, GivenTwice) as error:
            mistakes.append(f"{name}:{_explain(error, line)}")
            broken += 1
        except _Hopeless as error:
            mistakes.append(f"{name}:{line}: {error}")
            return {}
        except (RecursionError, ValueError):
            mistakes.append(f"{name}:{line}: not a config: a value is nested too deeply or far too long.")
            return {}
        if broken == _MOST_BROKEN_LINES or mends == _MOST_MENDS:
            mistakes.append(f"{name}: too many lines are not TOML. Is it the right file?")
            return {}
    return tree.root


def strict(statement: str) -> str | None:
    """The statement as TOML would have it, or None if it can't be read."""
    for spelling in (statement, _mend(statement)):
        with suppress(ValueError, RecursionError, _Hopeless):
            _parse(spelling)
            return spelling
    return None


def without_strings(statement: str) -> str:
    """Of the same length, with what is quoted blanked out, so that the signs that are left are TOML's."""
    return _TOKEN.sub(lambda t: "_" * len(t[0]) if t.lastgroup and t[0][0] != "#" else t[0], statement)


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. Comments and empty lines count too."""
    text, start, line = text.replace("\r\n", "\n") + "\n", 0, 1
    while start < len(text):
        end = (_MAY_SPAN_LINES.match(text, start) and _end_of_value(text, start)) or text.index("\n", start)
        yield line, (statement := text[start:end])
        start, line = end + 1, line + 1 + statement.count("\n")


def _end_of_value(text: str, start: int) -> int | None:
    """None if a bracket is never closed."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and depth <= 0:
            return token.start()
    return None


def _parse(statement: str) -> dict[str, Any]:
    if statement.count(".") >= MOST_KEY_PARTS and re.search(
        _LONG_KEY, _TOKEN.sub(lambda token: "_" if token.lastgroup else token[0], statement)
    ):
        raise _Hopeless(f"a key has more than the limit of {MOST_KEY_PARTS} parts. Is it the right file?")
    return tomllib.loads(statement + "\n")


def _mend(statement: str) -> str:
    if curly := re.fullmatch(_CURLY_VALUE, statement):
        return f"{curly['key']} = {_straightened(curly['value'])}{_after(curly)}"
    if bare := len(statement) < _LONGEST_BARE_VALUE and re.fullmatch(_BARE_VALUE, statement):
        return f'{bare["key"]} = "{bare["value"]}"{_after(bare)}'
    return _TOKEN.sub(_mend_token, statement)


def _after(pair: re.Match[str]) -> str:
    space, sign, comment = pair.string[pair.end("value") :].partition("#")
    return " " * len(space) + sign + comment


def _mend_token(token: re.Match[str]) -> str:
    if token.lastgroup == "curly":
        return _straightened(token[0])
    return token[0] if token.lastgroup else token[0].translate(_PLAIN)


def _straightened(value: str) -> str:
    inside = value[1:-1]
    literal = '"' in inside.replace('\\"', "") or (value[0] in "'‘’" and "\\" in inside)
    return f"'{inside}'" if literal else f'"{inside}"'


def _explain(error: Exception, line: int) -> str:
    """The line itself is not echoed, since it may hold a password."""
    if isinstance(error, GivenTwice):
        return f"{line}: {error}"
    problem, _, place = str(error).rpartition(" (at ")
    if found := re.match(r"line (\d+)", place):
        return f'{line + int(found[1]) - 1}: {problem[:100]}. Write [section] or key = "value".'
    return f"{line}: {problem[:100]}. Is a bracket or a quote left open?"
