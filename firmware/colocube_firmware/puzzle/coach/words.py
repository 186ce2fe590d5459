"""The game's nouns in both languages, and sentences made with them."""

from colocube_engine import FAVOURED, Color, Cube, Half
from colocube_engine.words import Language, Words

HALF: dict[Half, Words] = {"front": Words("FRONT", "前面"), "back": Words("BACK", "後面")}

_COLORS = {
    Color.RED: Words("red", "赤"),
    Color.GREEN: Words("green", "緑"),
    Color.BLUE: Words("blue", "青"),
    Color.YELLOW: Words("yellow", "黄"),
    Color.MAGENTA: Words("magenta", "マゼンタ"),
    Color.CYAN: Words("cyan", "シアン"),
    Color.WHITE: Words("white", "白"),
    Color.BLACK: Words("black", "黒"),
}
_CUBE = Words("{color} {number}", "{color}の{number}")
_EMPTY_PILE = Words(
    "The pile is empty, so no value is favoured.", "捨て札の山は空なので、優先される値はありません。"
)
_PLAIN_PILE = Words(
    "The top of the pile is {color}, which favours no value.",
    "捨て札の山の一番上は{color}なので、優先される値はありません。",
)
_PILE = Words(
    "The top of the pile is {color}, which favours {values}.",
    "捨て札の山の一番上は{color}なので、優先される値は{values}です。",
)


def say(words: Words, language: Language, /, **facts: object) -> str:
    """Fill in the {facts}, each in that language."""
    return words[language].format_map({name: _worded(fact, language) for name, fact in facts.items()})


def sentences(language: Language, *parts: str) -> str:
    """Those that are not empty, one after another."""
    return ("" if language == "ja" else " ").join(filter(None, parts))


def pile_sentence(discard: Color | None, language: Language) -> str:
    phrase = _EMPTY_PILE if discard is None else _PILE if FAVOURED[discard] else _PLAIN_PILE
    return say(phrase, language, color=discard, values=FAVOURED[discard])


def _worded(fact: object, language: Language) -> object:
    match fact:
        case Words():
            return fact[language]
        case Color():
            return _COLORS[fact][language]
        case Cube(color, number):
            return say(_CUBE, language, color=color, number=number)
        case tuple():
            return ("、" if language == "ja" else ", ").join(map(str, fact))
    return fact
