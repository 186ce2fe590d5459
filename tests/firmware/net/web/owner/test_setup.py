from dataclasses import replace

import pytest

from colocube_firmware.config import load_config, parse_config
from colocube_firmware.puzzle.odds.estimate import report
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, served

MEANT = {
    "escape-room": "sleeps = true\nkeeps_result = true",
    "convention": "",
}
IN_THE_WAY = """
preset = "classic"
[prop]
sleeps = true
keeps_result = true
start_on_press = false
attract = false
levels = true
offer = ["taster"]
[lookup]
time = "60:00"
[book]
public = true
"""


def choose(prop, use):
    changes = prop.get("/api/setup", token=OWNER).json()["uses"][use]
    answer = prop.request("PATCH", "/api/settings", changes, token=OWNER)
    assert answer.status == 200, answer.text


@pytest.mark.parametrize("before", ["", IN_THE_WAY], ids=["plain", "keys in the way"])
def test_each_new_use_is_what_it_would_be_on_a_new_prop(tmp_path, before):
    with served(tmp_path, before + BOTH_TOKENS) as prop:
        for use in ("escape-room", "convention", "escape-room"):
            choose(prop, use)
            keys = f'preset = "{use}"\n[prop]\noffer = ["lookup", "signal", "full"]\n{MEANT[use]}\n'
            meant = parse_config(keys + BOTH_TOKENS)
            assert prop.rig.snapshot.config == load_config(tmp_path / "config.toml") == meant
            assert prop.rig.snapshot.activity == ("asleep" if use == "escape-room" else "idle")


def test_the_same_use_again_keeps_what_the_owner_has_tuned(tmp_path):
    with served(tmp_path, 'preset = "convention"\n[lookup]\ntime = "6:00"\n' + BOTH_TOKENS) as prop:
        choose(prop, "convention")
        assert prop.rig.snapshot.config.lookup.time == 360


def test_it_stays_done_after_a_restart(tmp_path):
    with served(tmp_path, BOTH_TOKENS) as prop:
        assert prop.get("/api/setup", token=OWNER).json()["done"] is False
        assert prop.post("/api/setup/done", {}, token=TOKEN).status == 403
        assert prop.post("/api/setup/done", {}, token=OWNER).status == 200
    with served(tmp_path, BOTH_TOKENS) as prop:
        assert prop.get("/api/setup", token=OWNER).json()["done"] is True


def test_the_odds_are_for_the_choice_and_save_nothing(open_prop):
    config = open_prop.rig.snapshot.config
    told = open_prop.get("/api/setup/odds?level=lookup&time=1:00").json()
    assert [told] == report(replace(config, lookup=replace(config.lookup, time=60)), ["lookup"])
    assert told != open_prop.get("/api/setup/odds?level=lookup").json()
    assert open_prop.rig.snapshot.config == config
    assert open_prop.get("/api/setup/odds?time=100:00").status == 400


def test_a_pattern_needs_answers_that_fit_and_a_prop_that_is_free(open_prop):
    for answers in ("B", [{}], [None], ["B"] * 40):
        assert open_prop.post("/api/setup/pattern", {"answers": answers}).status == 400
    assert open_prop.post("/api/setup/pattern", {}).json()["question"] == "kind"
    assert open_prop.request("DELETE", "/api/setup/showing").json()["activity"] == "idle"
    open_prop.command("start")
    assert open_prop.post("/api/setup/pattern", {}).status == 409
    assert open_prop.request("DELETE", "/api/setup/showing").json()["activity"] == "puzzle"
