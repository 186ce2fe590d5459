"""Errors that the command line prints as they are, without a traceback."""

import reprlib
from collections.abc import Iterable
from typing import Self

from colocube_firmware.common.words import Text, joined, say


class Failure(Exception):
    """Something went wrong while running. The message names the cause and, if there is one, the fix."""

    exit_status = 1


class Mistake(Text):
    """What is wrong and where. It reads "source:line: key: problem", with the parts that it has."""

    problem: str
    key: str
    source: str
    line: int | None

    def __new__(cls, problem: str, key: str = "", source: str = "", line: int | None = None) -> Self:
        place = "".join(f"{part}: " for part in (f"{source}:{line}" if line else source, key) if part)
        mistake = super().__new__(cls, place + problem)
        mistake.problem, mistake.key, mistake.source, mistake.line = problem, key, source, line
        return mistake

    def said(self, language: str, **more: object) -> str:
        return str(Mistake(say(self.problem, language), self.key, self.source, self.line))

    def under(self, section: str) -> "Mistake":
        return Mistake(self.problem, f"{section}.{self.key}", self.source, self.line)


def renamed(mistakes: Iterable[str], source: str) -> list[str]:
    """The same mistakes, in a file that goes by another name."""
    return [Mistake(m.problem, m.key, source, m.line) if isinstance(m, Mistake) else m for m in mistakes]


def lines(texts: Iterable[str]) -> Text:
    return joined("{first}\n{second}", texts)


class BadInput(Failure):
    """The user's file or arguments are wrong. Carries every mistake found, not just the first."""

    exit_status = 2

    def __init__(self, *mistakes: str) -> None:
        super().__init__(lines(mistakes))
        self.mistakes = mistakes


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no known word is close."""
    from difflib import get_close_matches

    close = get_close_matches(word[:64].lower(), list(known), n=1)
    return Text(' Did you mean "{word}"?', word=close[0]) if close else ""


def quoted(value: object, limit: int = 40) -> str:
    """A user's value made safe for one line of an error or a log."""
    text = reprlib.repr(value) if isinstance(value, dict | list) else str(value)
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:limit])
    return f'"{shown}{"..." if len(text) > limit else ""}"'
