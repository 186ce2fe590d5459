import os
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest

from colocube_firmware.model.commands import (
    AddTime,
    Hint,
    Mute,
    Reset,
    Resume,
    SetBrightness,
    SetStrikes,
    Solve,
    Start,
    Unlock,
)
from colocube_firmware.store import rows, writer
from colocube_firmware.store.history import History
from colocube_firmware.store.writer import AlreadyRunning
from tests.firmware.harness import best_move, make_rig, power_cut, solve, state
from tests.sweeps import sampled

GAME = (
    "cube",
    "phase",
    "pile",
    "played",
    "player_wins",
    "opponent_wins",
    "streak",
    "strikes",
    "speed",
    "hints",
    "run",
)


def game(rig):
    return {key: state(rig)[key] for key in GAME}


def faults(rig):
    rig.writer.flush()
    rig.advance(0)
    return {fault["part"]: fault["message"] for fault in state(rig)["faults"]}


def mid_game(folder, toml=""):
    rig = make_rig(toml, folder)
    for command in (Start(), SetStrikes(2), AddTime(33.3), Hint()):
        rig.command(command)
    for _ in range(3):
        best_move(rig)
    return rig


def test_a_power_cut_comes_back_paused_in_the_same_game(tmp_path):
    rig = mid_game(tmp_path)
    rig.advance(17.6)
    before, left, cube = game(rig), state(rig)["remaining_ms"], rig.cube()
    again = power_cut(rig)
    again.advance(600)
    assert (state(again)["status"], game(again), again.cube()) == ("paused", before, cube)
    assert 0 <= state(again)["remaining_ms"] - left <= 1000

    again.press("front")
    assert (state(again)["status"], game(again)) == ("running", before)
    again.advance(1)
    solve(again)
    assert (state(again)["status"], state(again)["strikes"]) == ("solved", 2)


def test_cut_after_cut_loses_nothing_and_a_command_resumes(tmp_path):
    rig = mid_game(tmp_path)
    before = game(rig)
    rig = power_cut(power_cut(rig))
    rig.command(Resume())
    rig.advance(10)
    left = state(rig)["remaining"]
    rig = power_cut(rig)
    assert (game(rig), state(rig)["remaining"]) == (before, left)


def test_a_run_keeps_its_own_rules_when_the_config_changes(tmp_path):
    mid_game(tmp_path).close()
    assert state(make_rig("[game]\nstrikes = 1", tmp_path))["max_strikes"] == 3


def test_solved_stays_solved_and_reset_stays_idle(tmp_path):
    rig = mid_game(tmp_path)
    solve(rig)
    shown = rig.display()
    rig = power_cut(rig)
    assert (state(rig)["status"], rig.display(), rig.news) == ("solved", shown, [])
    rig.command(Reset())
    assert state(power_cut(rig))["status"] == "idle"


def test_controls_outlast_a_restart_but_not_a_change_in_the_config(tmp_path):
    rig = make_rig("[lock]\npin = 22", tmp_path)
    for command in (Mute(), SetBrightness(20), Unlock()):
        rig.command(command)
    rig.close()
    seen = state(make_rig("[lock]\npin = 22\n[cube]\nbrightness = 90", tmp_path))
    assert (seen["muted"], seen["brightness"], seen["lock"]) == (True, 90, "released")


@pytest.mark.parametrize("toml", ["", "[prop]\nattract = true"])
def test_an_idle_prop_writes_nothing(tmp_path, toml):
    rig = mid_game(tmp_path, toml)
    rig.command(Reset())
    rig = power_cut(rig)
    files = {file: file.read_bytes() for file in tmp_path.iterdir() if not file.name.endswith("-shm")}
    rig.advance(300)
    assert rig.writer.flush()
    assert files == {file: file.read_bytes() for file in files}


def test_a_stalled_disk_holds_up_nothing_and_catches_up(tmp_path, monkeypatch):
    released, write = threading.Event(), rows.write
    monkeypatch.setattr(rows, "write", lambda *arguments: released.wait() and write(*arguments))
    rig = mid_game(tmp_path)
    solve(rig)
    assert (state(rig)["status"], History(rig.writer.path).runs()) == ("solved", [])
    released.set()
    assert state(power_cut(rig))["status"] == "solved"


def test_a_second_instance_is_refused(tmp_path):
    rig = make_rig("", tmp_path)
    with pytest.raises(AlreadyRunning, match="already running"):
        make_rig("", tmp_path)
    rig.close()
    assert state(make_rig("", tmp_path))["faults"] == []


def test_the_claim_is_the_lock_that_release_1_takes(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    directory = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(directory, fcntl.LOCK_EX)
    with pytest.raises(AlreadyRunning):
        make_rig("", tmp_path)
    os.close(directory)
    assert list(tmp_path.iterdir()) == []


def overwrite(path):
    path.write_bytes(b"not a database" * 1000)


def truncate(path):
    path.write_bytes(path.read_bytes()[:6000])


def spoil(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        overwrite,
        truncate,
        spoil("DROP TABLE runs"),
    ],
)
def test_a_damaged_database_is_set_aside_and_the_prop_plays_on(tmp_path, damage):
    for number in (1, 2):
        rig = make_rig("", tmp_path)
        rig.command(Reset())
        rig.command(Start())
        rig.command(Hint())
        rig.close()
        damage(rig.writer.path)
        spoiled = rig.writer.path.read_bytes()

        rig = make_rig("", tmp_path)
        assert f"colocube-damaged-{number}.db" in faults(rig)["database"]
        assert (tmp_path / f"colocube-damaged-{number}.db").read_bytes() == spoiled
        rig.command(Start())
        rig = power_cut(rig)
        assert state(rig)["status"] == "paused"
        rig.close()


def test_damage_found_mid_run_moves_that_run_to_the_new_file(tmp_path):
    rig = mid_game(tmp_path)
    rig.command(Mute())
    assert rig.writer.flush()
    spoil("DROP TABLE events")(rig.writer.path)
    best_move(rig)
    assert list(faults(rig)) == ["database"]
    before = game(rig)
    again = power_cut(rig)
    assert (game(again), state(again)["muted"]) == (before, True)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "readonly")]
)
def test_a_full_or_read_only_disk_is_reported_and_nothing_is_lost_once_it_is_mended(
    tmp_path, monkeypatch, pragma, cause
):
    connect = writer.connect

    def limited(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute(f"PRAGMA {pragma}")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(writer, "connect", limited)
        rig = make_rig("", tmp_path)
        for _ in range(5):
            rig.command(Start())
            solve(rig)
        assert cause in faults(rig)["storage"]
        assert not rig.writer.flush()
    assert faults(rig) == {}
    assert [run["result"] for run in History(rig.writer.path).runs()] == ["solved"] * 5


def test_a_state_directory_that_cannot_be_made_is_a_fault(tmp_path):
    (tmp_path / "file").touch()
    rig = make_rig("", tmp_path / "file" / "state")
    assert rig.display() == "E-07"
    rig.command(Start())
    solve(rig)
    assert (state(rig)["status"], list(faults(rig))) == ("solved", ["storage"])


def test_a_newer_format_is_left_untouched(tmp_path):
    mid_game(tmp_path).close()
    spoil("PRAGMA user_version = 99")(tmp_path / "colocube.db")
    before = (tmp_path / "colocube.db").read_bytes()
    rig = make_rig("", tmp_path)
    rig.command(Start())
    assert "newer Colocube" in faults(rig)["storage"]
    assert (tmp_path / "colocube.db").read_bytes() == before


@sampled("flips", [30, 150])
def test_no_flipped_bit_stops_the_prop_from_booting_playing_and_saving(tmp_path, flips):
    rig = mid_game(tmp_path / "sound")
    rig.command(Mute())
    rig.close()
    sound, rng = rig.writer.path.read_bytes(), random.Random(0)
    for place in rng.sample([place for place, byte in enumerate(sound) if byte], flips):
        (folder := tmp_path / str(place)).mkdir()
        flipped = bytearray(sound)
        flipped[place] ^= 1 << rng.randrange(8)
        (folder / "colocube.db").write_bytes(flipped)
        with closing(make_rig("", folder)) as rig:
            for command in (Reset(), Start(), Hint()):
                rig.command(command)
            assert rig.writer.flush() or "storage" in faults(rig), place
            assert state(rig)["status"] == "running"


@pytest.mark.parametrize("value", ['"dicd"', "[1]", '{"day": "x", "configured": 1}'])
def test_memories_that_make_no_sense_are_forgotten(tmp_path, value):
    make_rig("", tmp_path).close()
    for key in ("guest", "days", "controls"):
        spoil(f"INSERT INTO memory VALUES ('{key}', '{value}')")(tmp_path / "colocube.db")
    rig = make_rig("", tmp_path)
    rig.command(Start())
    assert (rig.snapshot.day, state(rig)["muted"], faults(rig)) == (1, False, {})


# No file may grow in this process, as on a disk without a free block.
FULL_DISK = """
import resource, signal, sys
from pathlib import Path
from colocube_firmware.store.history import History
from tests.firmware.harness import make_rig, state
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
rig = make_rig("", Path(sys.argv[1]))
print(state(rig)["status"], list(rig.snapshot.faults), len(History(rig.writer.path).runs()))
"""


@pytest.mark.parametrize("cut", [False, True])
def test_a_prop_that_boots_on_a_full_disk_keeps_its_solve_in_the_history_and_asks(tmp_path, cut):
    rig = make_rig("", tmp_path / "live")
    rig.command(Solve())
    assert rig.writer.flush()
    if not cut:
        rig.close()
    shutil.copytree(tmp_path / "live", tmp_path / "full", ignore=shutil.ignore_patterns("*-shm"))
    boot = [sys.executable, "-B", "-c", FULL_DISK, tmp_path / "full"]
    assert subprocess.check_output(boot, text=True) == "idle ['saved_lock', 'storage'] 1\n"


def test_a_game_that_could_not_be_read_at_boot_does_not_come_back_later(tmp_path, monkeypatch):
    rig = make_rig("[lock]\npin = 22", tmp_path)
    rig.command(Solve())
    with monkeypatch.context() as patch:
        for name in ("connect", "connect_without_writing"):
            patch.setattr(writer, name, Mock(side_effect=OSError("no card")))
        rig = power_cut(rig)
    seen = state(power_cut(rig))
    assert (seen["status"], seen["lock"]) == ("idle", "locked")
