"""`colocube dice`: the dice table at a terminal."""

import io
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

import click

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import ENGLISH, LANGUAGES, pgettext
from colocube_firmware.dice.referee.text import MAX_LINE, MAX_NAME

if TYPE_CHECKING:
    from colocube_firmware.dice.referee.referee import Referee

_SPEAKER = re.compile(rf"\s*([^\s:：]{{1,{MAX_NAME}}})[:：]\s*(.+)")
_QUIT = pgettext("typed commands", "quit exit")


def _system_language() -> str:
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return next((code for code in reversed(LANGUAGES) if locale.startswith(code)), ENGLISH)


language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=_system_language,
    help="The referee's language. Without it: the locale's if there is a catalogue for it, or English.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**64), metavar="N", help="Roll the same dice every time."
)


@click.command()
@click.argument("words", nargs=-1)
@language_option
@seed_option
def command(words: tuple[str, ...], language: str, seed: int | None) -> None:
    """Roll dice, or referee a dice game.

    Takes one command as arguments, or one a line from standard input or at a prompt.

    \b
      colocube dice dice5
      colocube dice games
      colocube dice rules rummy
      colocube dice play rummy Ann Bob cpu
    """
    from colocube_firmware.dice.referee.referee import Referee, Refusal
    from colocube_firmware.dice.referee.requests import spells

    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    referee = Referee(secrets.randbits(128) if seed is None else seed, language)
    at_prompt = sys.stdin is not None and sys.stdin.isatty()
    if words or at_prompt:
        try:
            _tell(referee, " ".join(words) or "help")
        except Refusal as refusal:
            raise BadInput(str(refusal)) from None
    lines = _typed_lines() if at_prompt else _piped_lines()
    refused = False
    # A command given as arguments is all there is, unless it began a game.
    while (referee.game or not words) and (line := next(lines, None)) is not None and not spells(line, _QUIT):
        try:
            if line.strip():
                _tell(referee, line)
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            refused = True
    if refused and not at_prompt:
        sys.exit(BadInput.exit_status)


def _tell(referee: "Referee", line: str) -> None:
    named = _SPEAKER.fullmatch(line) if len(line) <= MAX_LINE else None
    for reply in referee.hear(named[2], named[1]) if named else referee.hear(line):
        click.echo(reply)


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import_module("readline")  # gives input() editing and history
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("dice> ")
    click.echo()


def _piped_lines() -> Iterator[str]:
    """An overlong line comes cut short, still too long to be accepted, and is never held whole."""
    while sys.stdin is not None and (line := sys.stdin.readline(MAX_LINE + 3)):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(65536)
        yield line.removeprefix("\ufeff").rstrip("\r\n")
