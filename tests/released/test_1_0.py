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
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.store.history import History
from colocube_firmware.tools.replay import play
from tests.firmware.harness import make_rig, solve, state

FOLDER = Path(__file__).with_name("1.0")
OBSERVED = json.loads((FOLDER / "observed.json").read_text(encoding="utf-8"))
DOCUMENTED = {
    "colocube_firmware.activities.base": "Activity Scene Stage",
    "colocube_firmware.activities.guests": "guest_named",
    "colocube_firmware.commands": "Open Start",
    "colocube_firmware.faults": "CODES",
    "colocube_firmware.outputs": "Outputs",
    "colocube_firmware.presentation.gallery": "stills animations",
    "colocube_firmware.snapshot": "Frame Snapshot",
    "colocube_firmware.loop": "Loop",
    "colocube_firmware.prop": "Prop",
    "colocube_hardware.board": "Board",
    "colocube_hardware.errors": "HardwareError",
    "colocube_hardware.pi": "PiBoard",
    "colocube_hardware.strips": "open_strip",
    "colocube_hardware.wiring": "CubeSpec",
}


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


def test_every_module_imports_and_has_its_names():
    for module in OBSERVED["modules"].split():
        import_module(module)
    for module, names in OBSERVED["exports"].items():
        assert set(names) <= set(import_module(module).__all__)
    for module, names in [*OBSERVED["exports"].items(), *((m, n.split()) for m, n in DOCUMENTED.items())]:
        assert [name for name in names if not hasattr(import_module(module), name)] == [], module
    with pytest.raises(ModuleNotFoundError):
        import_module("colocube_firmware.web.nothing")


def test_an_old_path_gives_the_very_same_things():
    from colocube_firmware.activities.guests import guest_named
    from colocube_firmware.attempt import Attempt

    from colocube_firmware.dice.activity import DiceTable
    from colocube_firmware.model.run_record import RunRecord

    assert (Attempt, guest_named("dice"), guest_named("puzzle")) == (RunRecord, DiceTable, None)


def test_the_python_examples_run():
    assert len(examples("python")) == 4
    for example in examples("python"):
        exec(compile(example, "example", "exec"), {})


def test_the_configs_mean_what_they_did():
    for example, changes in zip(examples("toml"), OBSERVED["settings"], strict=True):
        old = OBSERVED["defaults"] | changes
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
