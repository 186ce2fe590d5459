import copy

import polib
import pytest

from colocube_engine import NotNow, Rules, start, step
from colocube_engine.actions import SetStrikes
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import (
    CATALOGUES,
    Text,
    listed,
    ngettext,
    say,
    sentences,
)
from colocube_firmware.config import parse_config
from colocube_firmware.net.web.refusals import not_now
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


def test_a_config_mistake_knows_its_place_and_is_translated_whole():
    with pytest.raises(BadInput) as raised:
        parse_config("[game]\nstrikes = 0\n[buzzer]\npin = 2")
    strikes, pin = raised.value.mistakes
    assert (strikes.key, pin.key, pin.problem.facts["pin"]) == ("game.strikes", "buzzer.pin", 2)
    assert say(raised.value, "ja").splitlines() == [
        'config: game.strikes: "0" は使えません。使えるのは、1〜99 の整数、または "off"です。',
        "config: buzzer.pin: ピン 2 はほかの部品が使っています（表示器のSDA線）。"
        "部品ごとに別のピンを指定してください。",
    ]


def test_the_engines_refusal_is_translated_with_its_facts():
    run, _ = start(Rules(strikes=3), 1, 0.0)
    with pytest.raises(NotNow) as raised:
        step(run, SetStrikes(9), 0.0)
    assert say(not_now(raised.value), "ja") == "いまはできません。このプレイのミスは0〜3回です。"
    assert not_now(raised.value) == "Not now: this run allows 0 to 3 strikes."
