import copy

import polib
import pytest

from colocube_firmware.common.words import CATALOGUES, Text, listed, ngettext, say, sentences
from tests.tools import words as tool


@pytest.fixture(scope="module")
def source():
    return tool.source_entries()


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem)
def test_a_catalogue_is_up_to_date_and_its_placeholders_match(path, source):
    catalogue = tool.read(path)
    assert tool.stale(catalogue, source) == [], "Run `make words`."
    assert tool.mismatches(catalogue) == []


def test_an_entry_too_many_or_too_few_is_stale(source):
    catalogue = tool.updated(polib.POFile(), source, {})
    lost = catalogue.pop()
    catalogue.append(polib.POEntry(msgid="Gone."))
    assert set(tool.stale(catalogue, source)) == {lost.msgid_with_context, "Gone."}


@pytest.mark.parametrize(
    ("english", "translation", "fits"),
    [
        ("{half} at {second:02}", "{second:02}: {half}", True),
        ("{half} at {second:02}", "{half}", False),
        ("{half} at {second:02}", "{second}: {half}", False),
        ("{half}", "{halb}", False),
        ("{half}", "{half} }", False),
        ("Press %(half)s", "%(half)s!", True),
        ("Press %(half)s", "%(half)", False),
    ],
)
def test_a_translation_needs_the_placeholders_of_its_english(english, translation, fits):
    catalogue = polib.POFile()
    catalogue.append(polib.POEntry(msgid=english, msgstr=translation))
    assert tool.mismatches(catalogue) == ([] if fits else [english])


def test_a_text_is_its_english_until_it_is_said_and_falls_back_to_it():
    text = Text("No catalogue has {this}.", this="{braces}")
    assert text == say(text, "ja") == say(copy.deepcopy(text), "xx") == "No catalogue has {braces}."
    assert [ngettext("{n} yak", "{n} yaks", n) for n in (0, 1, 2)] == ["0 yaks", "1 yak", "2 yaks"]


def test_a_catalogue_says_how_its_language_joins_things():
    text = sentences("A.", "", listed([0, 1, 2]))
    assert (text, say(text, "ja")) == ("A. 0, 1, 2", "A.0、1、2")
