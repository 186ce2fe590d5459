"""Files taken away while in use, and rows that make no sense."""

import csv
import json
import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from colocube_firmware.common.errors import Failure
from colocube_firmware.model.commands import Mute, Pause, Reset, Solve, Start
from colocube_firmware.puzzle.scripts.writing import script_for
from colocube_firmware.store import writer
from colocube_firmware.store.history import History
from colocube_firmware.store.report import csv_chunks
from tests.firmware.harness import best_move, colocube, eventually, make_rig, solve, state
from tests.firmware.store.test_migration import RELEASED
from tests.firmware.store.test_resume import faults, game, mid_game, spoil

LOSSES = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "all deleted": lambda path: shutil.rmtree(path.parent),
    "replaced": lambda path: shutil.move(shutil.copy(RELEASED, path.with_name("other")), path),
    "log deleted": lambda path: path.with_name("colocube.db-wal").unlink(),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_file_lost_in_play_is_noticed_and_the_game_saved_afresh(tmp_path, loss):
    with closing(mid_game(tmp_path / "live")) as rig:
        rig.command(Mute())
        assert rig.writer.flush()
        LOSSES[loss](rig.writer.path)
        best_move(rig)
        assert list(faults(rig)) == ([] if loss == "log deleted" else ["database"])
        before = game(rig)
        shutil.copytree(tmp_path / "live", tmp_path / "cut")
    with closing(make_rig("", tmp_path / "cut")) as again:
        assert (game(again), state(again)["muted"], faults(again)) == (before, True, {})


@pytest.mark.parametrize("loss", ["deleted", "emptied"])
def test_an_idle_prop_notices_too(tmp_path, monkeypatch, loss):
    assert writer.RETRY_SECONDS <= 5  # as docs/install.md promises
    monkeypatch.setattr(writer, "RETRY_SECONDS", 0.02)
    with closing(make_rig("", tmp_path)) as rig:
        assert rig.writer.flush()
        LOSSES[loss](rig.writer.path)
        eventually(lambda: rig.advance(0) or rig.snapshot.faults)
        assert (rig.display(), loss in faults(rig)["database"]) == ("E-07", True)


def three_runs(folder):
    with closing(make_rig("[lock]\npin = 22", folder)) as rig:
        for _ in range(2):
            rig.command(Start(level="taster"))
            solve(rig)
            rig.command(Reset())
        for command in (Mute(), Start(), Pause(), Solve()):
            rig.command(command)
    return rig.writer.path


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE runs SET rules = json_set(rules, '$.unheard_of', 1) WHERE number = 3",
        "UPDATE runs SET level = CAST(x'66f56c6c' AS TEXT) WHERE number = 3",
        "UPDATE commands SET command = '{}' WHERE run = 3",
        "UPDATE commands SET command = replace(command, 'operator', 'operatos') WHERE run = 3",
    ],
)
def test_an_unreadable_run_on_the_prop_costs_only_that_run(tmp_path, statement):
    spoil(statement)(path := three_runs(tmp_path))
    for said in (["Run 3"], []):
        with closing(make_rig("[lock]\npin = 22", tmp_path)) as rig:
            assert [("Run 3" in message) and "Run 3" for message in faults(rig).values()] == said
            assert [state(rig)[key] for key in ("status", "lock", "muted")] == ["idle", "locked", True]
    assert [run["number"] for run in History(path).runs()] == [3, 2, 1]
    with pytest.raises(Failure, match="Run 3 is damaged"):
        History(path).run(3)


def test_an_unreadable_memory_costs_only_itself(tmp_path):
    spoil("UPDATE memory SET value = '{' WHERE key = 'days'")(three_runs(tmp_path))
    with closing(make_rig("", tmp_path)) as rig:
        assert (state(rig)["status"], state(rig)["muted"], faults(rig)) == ("solved", True, {})


def test_the_list_and_the_exports_name_a_damaged_run_and_give_the_others(tmp_path):
    path = three_runs(tmp_path)
    spoil("UPDATE runs SET started_at = 'x', team = x'00', seed = 1.5 WHERE number = 2")(path)
    listed = colocube("runs", "--state-dir", tmp_path).stdout.splitlines()[1:]
    assert ["Run 2 is damaged" in line for line in listed] == [False, True, False]
    table = csv.DictReader("".join(csv_chunks(History(path))).splitlines())
    assert [row["team"][:16] for row in table] == ["", "Run 2 is damaged", ""]
    export = colocube("runs", 2, "--state-dir", tmp_path)
    assert (export.returncode, export.stderr.count("\n"), "Run 2" in export.stderr) == (1, 1, True)


@pytest.mark.sweep
def test_no_flipped_bit_in_a_row_gives_a_reader_anything_but_runs_or_a_sentence(tmp_path):
    path, rng = three_runs(tmp_path), random.Random(0)
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage - 1 FROM sqlite_master WHERE name IN ('runs', 'commands', 'tallies')"
        pages = [page for (page,) in database.execute(query)]
    sound, past, named = path.read_bytes(), History(path), 0
    places = [place for place, byte in enumerate(sound) if byte and place // 4096 in pages]
    for place in rng.choices(places, k=120):
        flipped = bytearray(sound)
        flipped[place] ^= 1 << rng.randrange(8)
        path.write_bytes(flipped)
        with suppress(Failure):
            json.dumps([past.runs(), past.summary(), past.scoreboard(1), *csv_chunks(past)], allow_nan=False)
        for number in (1, 2, 3):
            try:
                script_for(*past.run(number))
            except Failure as error:
                named += f"Run {number} is damaged" in str(error)
    assert named > 40


@pytest.mark.parametrize(
    "change",
    [
        "rules = json_set(rules, '$.unheard_of', 1)",
        "rules = json_set(rules, '$.modules[0]', 'unheard_of')",
        "deal = 'Q99'",
    ],
)
def test_a_run_whose_opening_cannot_be_read_is_listed_as_damaged(tmp_path, change):
    spoil(f"UPDATE runs SET {change} WHERE number = 2")(path := three_runs(tmp_path))
    assert ["problem" in run for run in History(path).runs()] == [False, True, False]
    with pytest.raises(Failure, match="Run 2 is damaged"):
        History(path).run(2)
