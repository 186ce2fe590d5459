"""What release 1.0 offered and stored still works. That release wrote the files in 1.0/: never edit them."""

import json
import re
import shutil
import sqlite3
import tomllib
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from colocube_firmware.config import parse_config
from colocube_firmware.config.describe import settings_in_force
from colocube_firmware.config.presets import PRESETS
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.store.history import History
from colocube_firmware.tools.replay import play
from tests.firmware.harness import make_rig, solve, state

FOLDER = Path(__file__).with_name("1.0")
OBSERVED = json.loads((FOLDER / "observed.json").read_text(encoding="utf-8"))


def examples(language):
    text = (FOLDER / "examples.md").read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def flat(settings, path=""):
    for key, value in settings.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            value = dict(enumerate(value))
        yield from flat(value, f"{path}{key}.") if isinstance(value, dict) else [(f"{path}{key}", value)]


def as_much_as(old, new):
    """Later releases may add fields."""
    return {key: new[key] for key in old}


@pytest.fixture
def state_dir(tmp_path):
    shutil.copy(FOLDER / "colocube.db", tmp_path)
    return tmp_path


def test_the_engine_exports_what_it_did():
    for module in ("colocube_engine", "colocube_engine.dice"):
        assert set(OBSERVED["exports"][module]) <= set(import_module(module).__all__)


def test_the_engines_examples_run():
    programs = [example for example in examples("python") if "colocube_firmware" not in example]
    assert len(programs) == 2
    for program in programs:
        exec(compile(program, "example", "exec"), {})


def test_the_configs_mean_what_they_did():
    for example, changes in zip(examples("toml"), OBSERVED["settings"], strict=True):
        old = OBSERVED["defaults"] | changes
        written = dict(flat(tomllib.loads(example)))
        # A preset may change what the owner left to it, and no practice level is offered unasked.
        for key in (*dict(flat(PRESETS[old["preset"]])), "prop.offer"):
            if key not in written:
                old.pop(key, None)
        assert as_much_as(old, dict(flat(tomllib.loads(settings_in_force(parse_config(example)))))) == old


def test_the_scripts_play_as_they_did():
    played = [list(play(parse_script(example, "example"), "example")) for example in examples("replay")]
    assert played == OBSERVED["replays"]


def test_the_history_opens_whole_and_replays_to_the_events_that_it_holds(state_dir):
    history = History(state_dir / "colocube.db")
    with closing(sqlite3.connect(state_dir / "colocube.db")) as database:
        stored = database.execute("SELECT run, event FROM events ORDER BY run, position").fetchall()
    for old, new in zip(OBSERVED["runs"], history.runs(), strict=True):
        assert as_much_as(old, new) == old
        events = [json.loads(event) for number, event in stored if number == old["number"]]
        for event, entry in zip(events, history.run(old["number"])[1].entries, strict=True):
            event.pop("rules", None)
            assert as_much_as(event, entry.json()) == event
    assert as_much_as(OBSERVED["scoreboard"], history.scoreboard(1)) == OBSERVED["scoreboard"]
    assert history.summary()["results"] == OBSERVED["summary"]["results"]


def test_the_run_in_play_goes_on(state_dir):
    with closing(make_rig("[lock]\npin = 26", state_dir)) as rig:
        old = OBSERVED["state"] | {"status": "paused", "paused_by": "power"}
        del old["remaining_ms"], old["elapsed"]  # only the second on show is saved
        assert as_much_as(old, state(rig)) == old
        rig.press("front")
        rig.advance(1)
        solve(rig)
        assert (state(rig)["status"], state(rig)["lock"]) == ("solved", "released")
