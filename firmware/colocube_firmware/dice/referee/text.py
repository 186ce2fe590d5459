"""Other people's text, made comparable on the way in and harmless on the way out."""

from unicodedata import normalize

MAX_LINE = 200
MAX_NAME = 32


def fold(text: str) -> str:
    """The same for every width, case and spacing that a keyboard may type."""
    return "".join(normalize("NFKC", text).casefold().split())


def plain(text: str) -> str:
    """Without line breaks, terminal escapes, IRC formatting or direction overrides."""
    return "".join(char if char.isprintable() else "?" for char in text)
