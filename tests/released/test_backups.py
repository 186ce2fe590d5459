"""Backups open in every later release. `colocube backup` wrote the files in backups/: never edit them."""

import shutil
from pathlib import Path

import pytest

from colocube_firmware.store.history import History
from tests.firmware.harness import state
from tests.firmware.store.backups import Card

FOLDER = Path(__file__).parent


@pytest.fixture
def restored(tmp_path):
    def restore(name):
        prop = Card(tmp_path / "new")
        prop.restore((FOLDER / "backups" / name).read_bytes())
        with prop.boot() as rig:
            assert (state(rig)["status"], state(rig)["lock"], state(rig)["faults"]) == ("idle", "locked", [])
        history = History(prop.state_dir / "colocube.db")
        return prop, [history.run(run["number"])[1] for run in prop.runs()]

    return restore


def test_a_backup_of_a_format_1_history_opens_whole(restored, tmp_path):
    _, records = restored("history-format-1.zip")
    old = History(Path(shutil.copy(FOLDER / "1.0/colocube.db", tmp_path)))
    assert records == [old.run(run["number"])[1] for run in old.runs()]


def test_a_backup_of_a_format_2_history_opens_whole(restored):
    prop, records = restored("history-format-2.zip")
    assert [(record.opening.level, record.opening.team, record.run.status) for record in records] == [
        ("signal", "梟", "solved"),
        ("lookup", "梟", "solved"),
        ("full", "梟", "solved"),
        ("full", None, "solved"),
    ]
    config = prop.config
    assert (config.game.time, config.book.seed, config.theme.reveal) == (1200, 41, "4821")
    assert prop.theme() == {"logo.png": b"a picture", "strike.wav": b"a sound"}
