"""Text for people. The source holds it in English, and each other language is a file in catalogues/."""

import gettext
from collections.abc import Iterable, Mapping
from functools import cache, reduce
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from colocube_engine.words import Words

if TYPE_CHECKING:
    import polib

CATALOGUES = Path(__file__).parents[1] / "catalogues"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("[a-z]*.po")))
FOR_SCRIPTS = "For the pages' scripts."
"""The comment that marks the entries which a browser is sent."""


class Text(str):
    """An English string that remembers its wording and its {facts}, so `say` can give it in any language.

    Making one reads no catalogue. Whatever is cut from it or added to it is a plain string: use `joined`.
    """

    wording: str
    facts: dict[str, object]
    context: str | None = None
    plural: str | None = None

    def __new__(cls, wording: str, /, **facts: object) -> Self:
        text = super().__new__(cls, _filled(wording, ENGLISH, facts))
        text.wording, text.facts = wording, facts
        return text

    def given(self, **facts: object) -> "Text":
        """This wording with its facts filled in."""
        text = Text(self.wording, **facts)
        text.context = self.context
        return text

    def said(self, language: str, **more: object) -> str:
        catalogue, facts = translations(language), self.facts | more
        if self.plural and isinstance(count := facts["n"], int):
            wording = catalogue.ngettext(self.wording, self.plural, count)
        elif self.context:
            wording = catalogue.pgettext(self.context, self.wording)
        else:
            wording = catalogue.gettext(self.wording)
        return _filled(wording, language, facts)


_WORDED = (Text, Words, Exception)


class _Joined(Text):
    pair: str
    parts: tuple[object, ...]

    def said(self, language: str, **more: object) -> str:
        return _join(self.pair, [say(part, language, **more) for part in self.parts], language)


def ngettext(one: str, many: str, n: int, /, **facts: object) -> Text:
    """The form that fits the count, which is the fact {n}."""
    text = Text(one if n == 1 else many, n=n, **facts)
    text.wording, text.plural = one, many
    return text


def pgettext(context: str, wording: str, /, **facts: object) -> Text:
    """For English that has several meanings, or is too short to translate without a word about it."""
    text = Text(wording, **facts)
    text.context = context
    return text


def sentences(*parts: object) -> Text:
    """Those that are not empty, one after another."""
    return joined(BETWEEN_SENTENCES, parts)


def listed(items: Iterable[object]) -> Text:
    return joined(BETWEEN_ITEMS, items)


def both(items: Iterable[object]) -> Text:
    return joined(Text("{first} and {second}"), items)


def either(items: Iterable[object]) -> Text:
    return joined(Text("{first} or {second}"), items)


def joined(pair: str, parts: Iterable[object]) -> Text:
    """`pair` says how a {first} part and a {second} go together, which differs between languages."""
    kept = tuple(part for part in parts if part not in ("", None))
    text = _Joined(_join(pair, [say(part, ENGLISH) for part in kept], ENGLISH))
    text.pair, text.parts = pair, kept
    return text


def say(text: object, language: str, /, **facts: object) -> str:
    """In that language if it has been translated, and otherwise in English."""
    if isinstance(text, Exception):
        text = message_of(text)
    if isinstance(text, Text):
        return text.said(language, **facts)
    return _filled(text[language], language, facts) if isinstance(text, Words) else str(text)


def message_of(error: BaseException) -> str:
    """Unlike `str`, it keeps a Text whole."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], Text) else str(error)


def worded(data: object, language: str) -> Any:
    """As JSON in that language. A function in it is one of a language. Not for the game's loop."""
    if isinstance(data, Text | Words):
        return say(data, language)
    if callable(data):
        return data(language)
    if isinstance(data, Mapping):
        return {key: worded(value, language) for key, value in data.items()}
    return [worded(item, language) for item in data] if isinstance(data, list) else data


@cache
def wordings(language: str, *texts: Text) -> tuple[str, ...]:
    """For the few that are needed in every language: only their own entries are parsed."""
    if language == ENGLISH:
        return tuple(text.wording for text in texts)
    import polib

    wanted = [f'msgid "{text.wording}"\n' for text in texts]
    blocks = [block for block in _source(language).split("\n\n") if any(line in block for line in wanted)]
    excerpt = polib.pofile("\n\n".join(blocks), encoding="utf-8")
    found = {(entry.msgctxt or None, entry.msgid): entry.msgstr for entry in excerpt.translated_entries()}
    return tuple(found.get((text.context, text.wording), text.wording) for text in texts)


def own_name(language: str) -> str:
    (name,) = wordings(language, OWN_NAME)
    return name if language == ENGLISH or name != OWN_NAME else language


def entries(language: str) -> "polib.POFile":
    import polib

    return polib.pofile(_source(language), encoding="utf-8")


def _source(language: str) -> str:
    return (CATALOGUES / f"{language}.po").read_text("utf-8-sig")


@cache
def translations(language: str) -> gettext.NullTranslations:
    if language not in LANGUAGES[1:]:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(BytesIO(entries(language).to_binary()))


def _filled(wording: str, language: str, facts: dict[str, object]) -> str:
    if not facts:
        return wording
    texts = {name: say(fact, language) for name, fact in facts.items() if isinstance(fact, _WORDED)}
    return wording.format_map(facts | texts)


def _join(pair: str, parts: list[str], language: str) -> str:
    return reduce(lambda first, second: say(pair, language).format(first=first, second=second), parts or [""])


OWN_NAME = pgettext("this language's name, in itself", "English")
BETWEEN_SENTENCES = pgettext("two sentences in a row", "{first} {second}")
BETWEEN_ITEMS = pgettext("two items of a list", "{first}, {second}")
