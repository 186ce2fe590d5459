"""What a typed line asks of the referee."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from unicodedata import normalize

from colocube_engine.dice import GAMES, JOKER, Game
from colocube_firmware.dice.referee.text import fold


class Verb(Enum):
    HELP = ("help", "ヘルプ")
    GAMES = ("games", "ゲーム一覧")
    RULES = ("rules", "ルール")
    PLAY = ("play", "プレイ")
    JOIN = ("join", "参加")
    COMPUTER = ("cpu", "computer", "コンピュータ", "コンピューター")
    START = ("start", "開始")
    STATUS = ("status", "状況")
    AUTO = ("auto", "おまかせ")
    LEAVE = ("leave", "退席")
    ABANDON = ("abandon", "中止")
    LANGUAGE = ("lang", "言語")


ME = ("me", "自分")
ROLLS = {**{f"dice{count % 10}": count for count in range(1, 11)}, "dicex": JOKER}
_NAMED_ROLLS = {
    "サイコロ": "dice1",
    "丁半": "dice2",
    "ちんちろ": "dice3",
    "ダイスポーカー": "dice5",
    "dice10": "dice0",
}
_VERBS = {spelling: verb for verb in Verb for spelling in verb.value}
_TAKES_ARGUMENTS = (Verb.RULES, Verb.PLAY, Verb.LANGUAGE)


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
    verb = _VERBS.get(fold(words[0])) if words else None
    if len(words) > 1 and verb not in _TAKES_ARGUMENTS:
        verb = None
    return Request(_NAMED_ROLLS.get(typed, typed), verb, tuple(words[1:]), addressed)


def find_game(words: Sequence[str]) -> tuple[Game | None, Sequence[str]]:
    """The game that the most leading words name, by id, title or number, and the words left over."""
    for count in range(len(words), 0, -1):
        if game := _GAMES.get(_game_key("".join(words[:count]))):
            return game, words[count:]
    return None, words
