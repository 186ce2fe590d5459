"""Every manual and the sign say what the settings in force do."""

import re
from contextlib import closing

import pytest

from colocube_firmware.config import parse_config
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.puzzle.manual.pages import sign_html
from tests.firmware.harness import make_rig
from tests.firmware.puzzle.manual.paper import manual, section, words

LENIENT = """
[game]
strikes = "off"
strike_time = "1:30"
strike_lockout = "45s"
[taster]
strikes = "off"
[middle]
strikes = "off"
"""


def sign(toml, lang="en"):
    return words(sign_html(parse_config(toml), lang, "a4", None, None))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("lang", "said", "unsaid"),
    [
        (
            "en",
            "Each strike takes 1 minute 30 seconds off the countdown and locks the buttons for 45 seconds. "
            "There is no limit on strikes.",
            r"None|strikes? (\d+ )?ends? the run|Strike \d+ ends|and ends the run|too many",
        ),
        (
            "ja",
            "ミスのたびに残り時間が1分30秒減り、ボタンが45秒間ロックされます。ミスの回数に上限はありません。",
            "None|で終了|上限に達",
        ),
    ],
)
def test_a_strikes_costs_are_told_where_players_look(level, lang, said, unsaid):
    html = manual(LENIENT, lang, level=level)
    assert said in words(section(html, "card") if LEVELS[level].modules == ("uncolored",) else html)
    assert not re.search(unsaid, words(html))


@pytest.mark.parametrize("level", ["lookup", "signal", "full"])
@pytest.mark.parametrize(
    ("toml", "said", "unsaid"),
    [
        ("", "Strike 3 ends the run.", "Each strike (takes|locks)|Locked|padlock"),
        ('[game]\nstrike_time = "1m"', "takes 1 minute off the countdown. Strike 3", "locks|Locked|padlock"),
        ('[game]\nstrike_lockout = "30s"', "Each strike locks the buttons for 30 seconds.", "strike takes"),
        ('[game]\nstrikes = 1\nstrike_lockout = "30s"', "The first strike ends", "locks|Locked|padlock"),
        ("[prop]\nkeeps_result = true", "the game master resets the prop", "hold both"),
        ("[prop]\nkeeps_result = false", "hold both buttons for 2 seconds", "resets the prop|dark until"),
        ("[prop]\nlevel = '{}'\nsleeps = true", "wakes it. Then: Press either button.", "game master"),
        ("[prop]\nsleeps = true\nstart_on_press = false", "starts as it lights up", "game master starts"),
        ("[prop]\nlevel = '{}'", "That press only starts the countdown.", "game master|Level \\d"),
        ("[prop]\nlevel = 'taster'", "That press only starts", "game master"),
        ("[prop]\nstart_on_press = false", "The game master starts", "Press either"),
        ("[prop]\nkeeps_result = true\nreturn_after = '20s'", "the game master resets", "by itself"),
        ("[prop]\nlevels = true\noffer = ['middle']", "the display shows L- 2", "game master"),
    ],
)
def test_the_manual_follows_the_settings(level, toml, said, unsaid):
    text = words(manual(toml.format(level), level=level))
    assert said in text
    assert not re.search(unsaid, text)


@pytest.mark.parametrize(
    "toml",
    [
        "[prop]\nlevels = true\noffer = ['signal', 'taster', 'lookup', 'full']",
        "[prop]\ndice = true",
        "[prop]\ndice = true\nlevel = 'lookup'",
    ],
)
def test_the_printed_numbers_are_the_pickers(toml):
    on_the_sign = re.findall(r"L- (\d)([A-Z][a-z]+)", sign(toml))
    assert [name.lower() for _, name in on_the_sign] == list(parse_config(toml).offered)
    for number, name in on_the_sign:
        assert f"until the display shows L- {number} and" in words(manual(toml, level=name.lower()))
        with closing(make_rig(toml)) as rig:
            for _ in on_the_sign:
                rig.press("front")
                rig.advance(0.5)
                if rig.display() == f"L- {number}":
                    break
            assert rig.display() == f"L- {number}"
            rig.press("back")
            assert rig.snapshot.record.opening.level == name.lower()


@pytest.mark.parametrize(("lang", "word"), [("en", "practice"), ("ja", "練習用）")])
def test_only_taster_and_middle_are_called_practice(lang, word):
    badges = {level: re.search(r'"badge">(.*?)<', manual("", lang, level=level))[1] for level in LEVELS}
    assert [level for level in LEVELS if word in badges[level]] == ["taster", "middle"]


@pytest.mark.parametrize(
    ("toml", "said", "unsaid"),
    [
        (
            "[prop]\nlevels = true\noffer = ['taster']",
            "TasterPractice1 win Out at strike 5",
            "Lookup",
        ),
        ("[prop]\nlevel = 'lookup'", "3 right in a row", "card game"),
        ("[prop]\nlevel = 'signal'", "not part of the original", "Full game"),
        (LENIENT, "No limit on strikes Each strike takes 1 minute 30 seconds", "Out at"),
        ('[game]\nstrikes = 1\nstrike_time = "1m"', "Out at strike 1", "Each strike"),
        ("[prop]\nsleeps = true", "wakes it. Then: Press either button", "game master"),
        ("[prop]\nsleeps = true\nstart_on_press = false", "starts as it lights up", "game master"),
    ],
)
def test_the_sign_follows_the_settings(toml, said, unsaid):
    assert said in sign(toml)
    assert unsaid not in sign(toml)
