"""Cuts a config into statements, and mends curly quotes and unquoted values, such as `time = 15:00`."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from colocube_firmware.common.words import Text

MOST_KEY_PARTS = 16  # the parser's memory grows with the square of their number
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


class Hopeless(Exception):
    """There is no point in reading on."""


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. Comments and empty lines count too."""
    text, start, line = text.replace("\r\n", "\n").removesuffix("\n") + "\n", 0, 1
    while start < len(text):
        end = (_MAY_SPAN_LINES.match(text, start) and _end_of_value(text, start)) or text.index("\n", start)
        statement = text[start:end]
        yield line, statement if statement.strip() else ""
        start, line = end + 1, line + 1 + statement.count("\n")


def comments(toml: str) -> list[str]:
    return [token[0] for token in _TOKEN.finditer(toml) if token[0].startswith("#")]


def split_off_heading(lines: list[str]) -> tuple[list[str], list[str]]:
    """The comments right above a header, and the empty line before them, go with that header."""
    start = len(lines)
    while start and lines[start - 1].lstrip().startswith("#"):
        start -= 1
    start -= bool(start and not lines[start - 1])
    return lines[:start], lines[start:]


def contents(pair: str) -> list[str]:
    """One level down, with no comments: `a.b = 1` gives `b = 1`, and brackets give what they hold."""
    tokens = [token[0] for token in _TOKEN.finditer(pair) if not token[0].startswith("#")]
    if "." in tokens[: tokens.index("=")]:
        return ["".join(tokens[tokens.index(".") + 1 :]).strip()]
    parts, depth = [""], 0
    for token in tokens[tokens.index("=") + 1 :]:
        depth -= token in ("]", "}")
        if token == "," and depth == 1:
            parts.append("")
        elif depth:
            parts[-1] += token
        depth += token in ("[", "{")
    return [part.strip() for part in parts if part.strip()]


def _end_of_value(text: str, start: int) -> int | None:
    """None if a bracket is never closed."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and depth <= 0:
            return token.start()
    return None


def parse(statement: str) -> dict[str, Any]:
    if statement.count(".") >= MOST_KEY_PARTS and re.search(
        _LONG_KEY, _TOKEN.sub(lambda token: "_" if token.lastgroup else token[0], statement)
    ):
        raise Hopeless(
            Text(
                "a key has more than the limit of {most_key_parts} parts. Is it the right file?",
                most_key_parts=MOST_KEY_PARTS,
            )
        )
    return tomllib.loads(statement + "\n")


def mend(statement: str) -> str:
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
