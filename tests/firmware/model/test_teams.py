import pytest

from colocube_firmware.common.errors import BadInput
from colocube_firmware.model.teams import checked_team

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
KISS = "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize("character", ["x", "梟", "🦉", "👍🏽", "🇯🇵", "1\ufe0f\u20e3", FAMILY, KISS, WALES])
def test_forty_characters_as_people_count_them(character):
    assert checked_team(character * 40) == character * 40
    with pytest.raises(BadInput, match="at most 40"):
        checked_team(character * 41)


@pytest.mark.parametrize("name", ["a\u200d" * 30, "🦉" + "\u200d🦉" * 300, " " * 400 + "x" * 41])
def test_joiners_and_spaces_buy_no_room(name):
    with pytest.raises(BadInput, match="at most 40"):
        checked_team(name)


@pytest.mark.parametrize("name", ["\u200b", "\u200d \u2060", "\ufeff", "\u3164", "\u2800", "\ufe0f", "\xad"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(BadInput, match="can be seen"):
        checked_team(name)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("", None),
        (" \u3000\n", None),
        (" The\tOwls ", "The Owls"),
        ("e\u0301", "é"),
        ("می\u200cرم", "می\u200cرم"),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert checked_team(typed) == name
