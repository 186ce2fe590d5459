from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from colocube_firmware.config import load_config, parse_config
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.net.web.owner.setup.wiring import GUIDE
from colocube_firmware.puzzle.odds.estimate import report
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, served

REPEATS = 'preset = "escape-room"\n[prop]\nsleeps = true\nkeeps_result = true\n'


def choose(prop, use):
    changes = prop.get("/api/setup", token=OWNER).json()["uses"][use]
    answer = prop.request("PATCH", "/api/settings?confirm=true", changes, token=OWNER)
    assert answer.status == 200, answer.text


@pytest.mark.parametrize("before", ["", REPEATS], ids=["plain", "lines that repeat a preset"])
def test_each_use_is_its_bare_preset(tmp_path, before):
    with served(tmp_path, before + BOTH_TOKENS) as prop:
        for use in ("convention", "escape-room", "convention"):
            choose(prop, use)
            meant = parse_config(f'preset = "{use}"\n{BOTH_TOKENS}')
            assert prop.rig.snapshot.config == load_config(tmp_path / "config.toml") == meant
            assert prop.rig.snapshot.activity == ("asleep" if use == "escape-room" else "idle")


@pytest.mark.parametrize("use", ["convention", "escape-room"])
def test_a_use_keeps_what_the_owner_has_tuned(tmp_path, use):
    with served(tmp_path, 'preset = "convention"\n[lookup]\ntime = "6:00"\n' + BOTH_TOKENS) as prop:
        choose(prop, use)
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


def test_the_lock_is_not_tried_during_a_run(tmp_path):
    with served(tmp_path, "[lock]\npin = 22") as prop:
        prop.command("start")
        assert prop.post("/api/setup/lock", {"open": True}).status == 409
        assert prop.get("/api/state").json()["lock"] == "locked"


@pytest.mark.parametrize("wire", GUIDE.values(), ids=list(GUIDE))
def test_the_pictured_wires_are_the_build_guides(wire):
    diagram = Path(__file__).parents[5] / f"hardware/build/wiring/{wire.section}.yml"
    header = yaml.safe_load(diagram.read_text(encoding="utf-8"))["connectors"]["PI"]
    labels = dict(zip(header["pins"], header["pinlabels"], strict=True))
    assert (labels[wire.signal], labels[wire.ground]) == (f"GPIO{wire.gpio}", "GND")


@pytest.mark.sweep
def test_each_levels_usual_time_is_the_simulated_teams_unless_the_owner_has_changed_it(open_prop):
    def takes():
        return {name: level["takes"] for name, level in open_prop.get("/api/setup").json()["levels"].items()}

    medians = {it["level"]: it["median"] / 60 for it in report(open_prop.rig.snapshot.config, LEVELS)}
    assert takes() == pytest.approx(medians, rel=0.1, abs=0.6)
    changes = {"bomb": {"modules": ["echo"]}, "game": {"wins": 1}, "signal": {"time": "2:00"}}
    assert open_prop.request("PATCH", "/api/settings", changes).status == 200
    assert [takes()[level] for level in ("bomb", "full", "signal", "lookup")] == [None, None, None, 1]
