"""Text as people type it, on any keyboard."""

import re
from itertools import count

import pytest

from colocube_engine.book import book_mark
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.values import duration, number
from colocube_firmware.config import parse_config
from colocube_firmware.config.editing import edited
from colocube_firmware.model.teams import checked_team
from colocube_firmware.model.values import SPEED_LIST, TIME
from colocube_firmware.net.room.mqtt.matching import matches, speaks_of
from colocube_firmware.store.own_book import new_seed
from tests.firmware.net.web.serving import served
from tests.ports import free_port


@pytest.mark.parametrize(
    "typed", ["1, 1,2, 1,4", "1 1,2 1,4", "1;1,2;1,4", "1,1.2,1.4", "1, 1.2, 1.4,", "１、１．２、１．４"]
)
def test_speeds(typed):
    assert SPEED_LIST.read(typed) == (1, 1.2, 1.4)


def test_a_comma_is_a_decimal_point_unless_that_is_in_doubt():
    assert [number(0, 9999).read(typed) for typed in ("2,5", "0,125")] == [2.5, 0.125]
    for kind, typed in ((number(0, 9999), "1,200"), (SPEED_LIST, "1,2, 1.4"), (SPEED_LIST, "1,2,3 4")):
        with pytest.raises(ValueError, match="with a point"):
            kind.read(typed)


@pytest.mark.parametrize(
    ("kind", "typed", "offered"),
    [
        (TIME, "20.00", [1200, 20]),
        (TIME, "1,30", [90, 78]),
        (TIME, "7.5", [450]),
        (duration(1, 30), "3", [3]),
    ],
)
def test_the_advice_for_a_bare_time_is_taken(kind, typed, offered):
    with pytest.raises(ValueError, match="ambiguous") as refusal:
        kind.read(typed)
    advice = re.findall('"(.*?)"', str(refusal.value).partition("ambiguous")[2])
    assert [kind.read(text) for text in advice] == offered


@pytest.mark.parametrize("letter", ["ที่", "कि", "ẹ́"])
def test_a_letter_with_its_marks_counts_once(letter):
    assert checked_team(letter * 40) == letter * 40
    with pytest.raises(BadInput):
        checked_team(letter * 41)


@pytest.mark.parametrize(
    "rule", ["{“contact”:false}", "{„contact“: False}", "{'contact':false}", "｛”contact”：false｝"]
)
def test_a_rule_fires_whatever_quotes_it_was_typed_with(rule):
    assert matches(rule, '{"battery":90,"contact":false}')
    assert speaks_of(rule, '{"contact":true}')
    assert not matches(rule, '{"contact":true}')


def test_thousands_of_unknown_keys_get_a_short_answer():
    keys = {f"k{n}": 1 for n in range(9000)}
    for changes, most in (({"game": keys}, 1), ({"webhooks": [keys]}, 52)):
        with pytest.raises(BadInput) as refusal:
            edited("", changes)
        assert len(refusal.value.mistakes) == most


def test_a_new_seed_spells_nothing_and_a_printed_one_stays(monkeypatch, tmp_path):
    rude = next(seed for seed in count(1) if book_mark(seed).startswith(("FUC", "PUT", "KKK")))
    seeds = count(rude)
    monkeypatch.setattr("secrets.choice", lambda _: next(seeds))
    assert not any(re.search("[AEUY34]|KKK|XXX|FCK", book_mark(new_seed())) for _ in range(300))
    assert parse_config(f"[book]\nseed = {rude}").book.seed == rude
    with served(tmp_path, f"[book]\nseed = {rude}") as prop:
        changes = ({"game": {"strikes": 2}}, {"book": {"seed": new_seed()}}, {"book": {"seed": rude}})
        answers = [prop.request("PATCH", "/api/settings?confirm=true", change) for change in changes]
    assert [answer.status for answer in answers] == [200, 200, 400]
    assert "rude word" in answers[2].json()["error"]


def test_json_that_could_never_work_is_not_saved(tmp_path):
    rules = {
        "receive": [{"topic": "door", "payload": "{contact:false}", "command": "wake"}],
        "send": [{"topic": "lamp", "payload": "{“on”:true}"}],
    }
    with served(tmp_path) as prop:
        answer = prop.request(
            "PATCH", "/api/settings", {"mqtt": {"host": "127.0.0.1", "port": free_port(), **rules}}
        ).json()
    assert [mistake["key"] for mistake in answer["mistakes"]] == [
        "mqtt.receive[1].payload",
        "mqtt.send[1].payload",
    ]
