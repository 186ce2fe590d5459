"""Errors that the command line prints as they are, without a traceback."""

import reprlib
from collections.abc import Iterable


class Failure(Exception):
    """Something went wrong while running. The message names the cause and, if there is one, the fix."""

    exit_status = 1


class BadInput(Failure):
    """The user's file or arguments are wrong. Carries every mistake found, not just the first."""

    exit_status = 2

    def __init__(self, *mistakes: str) -> None:
        super().__init__("\n".join(mistakes))
        self.mistakes = mistakes


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no known word is close."""
    from difflib import get_close_matches

    close = get_close_matches(word[:64].lower(), list(known), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def quoted(value: object, limit: int = 40) -> str:
    """A user's value made safe for one line of an error or a log."""
    text = reprlib.repr(value) if isinstance(value, dict | list) else str(value)
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:limit])
    return f'"{shown}{"..." if len(text) > limit else ""}"'
