"""What a typed line asks of the referee."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from unicodedata import normalize

from colocube_engine.dice import GAMES, JOKER, Game
from colocube_firmware.common.words import LANGUAGES, Text, pgettext, say
from colocube_firmware.dice.referee.text import fold


class Verb(Enum):
    """Each is taken in every language. Spaces part the spellings of one."""

    HELP = pgettext("typed commands", "help")
    GAMES = pgettext("typed commands", "games")
    RULES = pgettext("typed commands", "rules")
    PLAY = pgettext("typed commands", "play")
    JOIN = pgettext("typed commands", "join")
    COMPUTER = pgettext("typed commands", "cpu computer")
    START = pgettext("typed commands", "start")
    STATUS = pgettext("typed commands", "status")
    AUTO = pgettext("typed commands", "auto")
    LEAVE = pgettext("typed commands", "leave")
    ABANDON = pgettext("typed commands", "abandon")
    LANGUAGE = pgettext("typed commands", "lang")


ME = pgettext("typed commands", "me")
ROLLS = {**{f"dice{count % 10}": count for count in range(1, 11)}, "dicex": JOKER}
_NAMED_ROLLS = {
    "サイコロ": "dice1",
    "丁半": "dice2",
    "ちんちろ": "dice3",
    "ダイスポーカー": "dice5",
    "dice10": "dice0",
}
_TAKES_ARGUMENTS = (Verb.RULES, Verb.PLAY, Verb.LANGUAGE)


def spells(typed: str, word: Text) -> bool:
    return any(fold(typed) in map(fold, say(word, language).split()) for language in LANGUAGES)


def _game_key(name: str) -> str:
    """Without accents or punctuation, so that Daifugō can be typed on any keyboard."""
    return "".join(char for char in normalize("NFKD", fold(name)) if char.isalnum())


_GAMES = {
    _game_key(name): game
    for number, game in enumerate(GAMES.values(), 1)
    for name in (game.id, game.title.en, game.title.ja, str(number))
}


@dataclass(frozen=True)
class Request:
    typed: str  # the whole line folded, with a named roll turned into its dice command
    verb: Verb | None
    arguments: tuple[str, ...]
    addressed: bool  # began with "!" or "dice ", so it is surely meant for the referee


def parse(line: str) -> Request:
    line = normalize("NFKC", line).strip()
    addressed = line.startswith("!")
    words = line.removeprefix("!").split()
    whole = fold("".join(words))
    if len(words) > 1 and fold(words[0]) == "dice" and _NAMED_ROLLS.get(whole, whole) not in ROLLS:
        addressed, words = True, words[1:]
    typed = fold("".join(words))
    verb = next((verb for verb in Verb if words and spells(words[0], verb.value)), None)
    if len(words) > 1 and verb not in _TAKES_ARGUMENTS:
        verb = None
    return Request(_NAMED_ROLLS.get(typed, typed), verb, tuple(words[1:]), addressed)


def find_game(words: Sequence[str]) -> tuple[Game | None, Sequence[str]]:
    """The game that the most leading words name, by id, title or number, and the words left over."""
    for count in range(len(words), 0, -1):
        if game := _GAMES.get(_game_key("".join(words[:count]))):
            return game, words[count:]
    return None, words
