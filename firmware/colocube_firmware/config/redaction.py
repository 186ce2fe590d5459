"""A broken config's text for its owner to edit, with all that might be a secret kept back.

A mistyped key may hold a password too, so a value is shown only if its key is known to be harmless.
"""

import re
from collections.abc import Iterator
from functools import cache

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.schema import fold, keys
from colocube_firmware.config.document import Document, Statement
from colocube_firmware.config.editing import NAME
from colocube_firmware.config.masking import MASK
from colocube_firmware.config.settings import Config

_STAND_IN = re.compile(r"\*{8}\(([0-9]{1,5})\)")
_PAIR = re.compile(r"(?P<head>[\s#]*+(?P<key>[\w.-]++)\s*+[=＝:]\s*+)\S")
_HEADER = re.compile(r"\s*\[+[\w. -]*\]*\s*(#.*)?")


def redacted(text: str) -> str:
    """Line numbers stay as they are, since mistakes name them."""
    lines = []
    for statement in Document(text).statements:
        shown = _shown(statement)
        stand_in = f"{MASK}({statement.line})" + "\n" * statement.text.count("\n")
        lines.append(statement.text[:shown] + (stand_in if shown < len(statement.text) else ""))
    return "".join(f"{line}\n" for line in lines)


def unredacted(edited: str, original: str) -> str:
    """Put back what `redacted(original)` kept back. Raises BadInput."""
    kept = {s.line: s.text[_shown(s) :] for s in Document(original).statements}
    lines: list[str] = []
    filled: set[int] = set()
    for line in edited.replace("\r\n", "\n").split("\n"):
        if (found := _STAND_IN.search(line)) and kept.get(int(found[1])):
            comment = line.lstrip().startswith("#")
            line = line.replace(found[0], kept[int(found[1])], 1)
            line = "\n".join(map(_left_out, line.split("\n"))) if comment else line
            filled.update(range(len(lines) + 1, len(lines) + 2 + line.count("\n")))
        lines += line.split("\n")
    text = "\n".join(lines)
    for s in Document(text).statements:
        span = range(s.line, s.line + s.text.count("\n") + 1)
        # Under a harmless key it could be read back.
        if _shown(s) == len(s.text) and filled.intersection(span):
            raise BadInput(f"{NAME}:{s.line}: type the value anew in place of the stars.")
    return text


def _left_out(line: str) -> str:
    """A comment that holds a secret must not pass for prose, which is shown."""
    comment = line if line.lstrip().startswith("#") else f"# {line}"
    hidden = _shown(Statement(comment, 0, ())) < len(comment)
    return comment if hidden and line is comment else f"# left_out = {comment.lstrip('# ') or '.'}"


def _shown(statement: Statement) -> int:
    """How much of its beginning may be seen."""
    text, pair = statement.text, _PAIR.match(statement.text)
    if statement.place and not statement.header:
        harmless = ".".join(part for part in statement.place if isinstance(part, str)) in _harmless()
    elif pair:
        name = fold(pair["key"]).rpartition(".")[2]
        harmless = "\n" not in text and name in _harmless_names()
        if text.lstrip().startswith("#") and not re.search("[=＝]", pair["head"]):
            harmless = name not in _secret_names()  # "# Note: ..." is prose
    else:
        forgot_the_sign = "\n" not in text and fold(next(iter(text.split()), "")) in _harmless_names()
        harmless = forgot_the_sign or text.strip()[:1] in ("", "#") or bool(_HEADER.fullmatch(text))
    return len(text) if harmless else len(pair["head"]) if pair and "\n" not in pair["head"] else 0


def _keys(cls: type, prefix: str = "") -> Iterator[tuple[str, bool]]:
    for name, spec in keys(cls).items():
        if "kind" in spec.metadata:
            yield prefix + name, spec.metadata["kind"].secret
        else:
            yield from _keys(spec.metadata["section"], f"{prefix}{name}.")


@cache
def _harmless() -> set[str]:
    return {key for key, secret in _keys(Config) if not secret}


@cache
def _secret_names() -> set[str]:
    return {key.rpartition(".")[2] for key, secret in _keys(Config) if secret}


def _harmless_names() -> set[str]:
    return {key.rpartition(".")[2] for key in _harmless()} - _secret_names()
