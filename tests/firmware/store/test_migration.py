"""From earlier formats, with the files that their releases wrote."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from colocube_firmware.model.commands import Reset, Solve
from colocube_firmware.store import rows
from colocube_firmware.store.history import History
from colocube_firmware.store.migration import FORMAT
from colocube_firmware.store.report import csv_chunks
from colocube_firmware.store.writer import Writer
from tests.firmware.harness import make_rig, solve, state

RELEASED = Path(__file__).parents[2] / "released/1.0/colocube.db"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(RELEASED, tmp_path))


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        pragmas = ("user_version", "journal_mode", "integrity_check")
        return [database.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas], [*database.iterdump()]


def everything(path):
    past = History(path)
    records = [past.run(run["number"]) for run in past.runs()]
    return records, past.summary(), past.scoreboard(1), past.other_solves(1), "".join(csv_chunks(past))


def boot(folder):
    with closing(Writer(folder, 100, lambda part, message: pytest.fail(message))) as writer:
        return writer.unfinished


def test_readers_see_the_same_before_and_after_and_change_nothing(old):
    before = everything(old)
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], RELEASED.read_bytes())
    original = contents(old)
    assert boot(old.parent).record == before[0][0][1]
    assert (everything(old), contents(old)[0]) == (before, [FORMAT, "wal", "ok"])
    assert contents(old.with_name("colocube-format-1.db")) == original


def test_what_a_power_cut_left_in_the_log_is_read_and_copied(old, tmp_path):
    (cut := tmp_path / "cut").mkdir()
    with closing(sqlite3.connect(old, isolation_level=None)) as database:
        database.execute("UPDATE runs SET team = 'Owls'")
        for name in ("colocube.db", "colocube.db-wal"):
            shutil.copy(tmp_path / name, cut)
    assert History(cut / "colocube.db").runs()[0]["team"] == "Owls"
    assert (cut / "colocube.db").read_bytes() == RELEASED.read_bytes()
    boot(cut)
    assert contents(cut / "colocube-format-1.db") == contents(old)


# Dies at the Nth of these: a statement, a page of the copy, a step with the files.
KILLED = """
import os, signal, sqlite3, sys
from pathlib import Path
from colocube_firmware.store.database import connect

def step(*_):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)

class Stepping(sqlite3.Connection):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.set_trace_callback(step)

    def backup(self, target):
        super().backup(target, pages=4, progress=step)

for point in range(1000):
    path = Path(sys.argv[2], str(point), "colocube.db")
    path.parent.mkdir()
    path.write_bytes(Path(sys.argv[1]).read_bytes())
    if not os.fork():
        left, plain = point, sqlite3.connect
        sqlite3.connect = lambda *arguments, **options: plain(*arguments, **options, factory=Stepping)
        sys.addaudithook(lambda event, _: event in ("open", "os.rename", "os.remove") and step())
        connect(path, create=True).close()
        os._exit(0)
    if (status := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
        sys.exit(status)
"""


@pytest.mark.sweep
@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="it forks and kills")
def test_killed_at_any_point_it_leaves_one_format_or_the_other_and_never_half_a_copy(old, tmp_path):
    original, expected, seen = contents(old), everything(old), set()
    (kills := tmp_path / "kills").mkdir()
    subprocess.run([sys.executable, "-c", KILLED, RELEASED, kills], check=True)
    for folder in kills.iterdir():
        path, copy = folder / "colocube.db", folder / "colocube-format-1.db"
        left = contents(path)
        assert left == original or (left[0] == [FORMAT, "wal", "ok"] and copy.exists())
        assert not copy.exists() or contents(copy) == original
        seen.add((left[0][0], copy.exists(), copy.with_suffix(".part").exists()))
        assert boot(folder).record == expected[0][0][1]
        assert (History(path).summary(), contents(copy)) == (expected[1], original)
        assert not list(folder.glob("*.part*"))
    assert seen == {(1, False, False), (1, False, True), (1, True, False), (FORMAT, True, False)}


def test_a_migrated_file_has_the_tables_of_a_new_one(old, tmp_path):
    boot(tmp_path)
    boot(tmp_path / "new")
    tables = [
        sorted(line for line in contents(path)[1] if line.startswith("CREATE"))
        for path in (old, tmp_path / "new/colocube.db")
    ]
    assert tables[0] == tables[1]
    assert not list(tmp_path.glob("new/*format*"))


def test_the_new_columns_are_written_counted_and_ranked_by(old, monkeypatch):
    columns, new = rows._columns, {"unranked": "hints", "team": "Owls"}
    monkeypatch.setattr(rows, "_columns", lambda checkpoint: columns(checkpoint) | new)
    with closing(make_rig("", old.parent)) as rig:
        rig.press("front")
        rig.advance(1)
        solve(rig)
        assert state(rig)["status"] == "solved"
        rig.command(Reset())
        rig.command(Solve())
    past = History(old)
    added, resumed = past.runs(2)
    assert (resumed["result"], resumed["unranked"], resumed["team"]) == ("solved", "hints", None)
    assert added["team"] == "Owls"
    assert past.scoreboard(resumed["day"])["full"] == []


def test_a_ranked_solve_that_is_still_on_the_prop_keeps_its_rank(old):
    with closing(sqlite3.connect(old)) as database, database:
        database.execute("DELETE FROM runs WHERE number > 3")
        database.execute("UPDATE runs SET closed = 0 WHERE number = 3")
    with closing(make_rig("", old.parent)) as rig:
        assert state(rig)["status"] == "solved"
        rig.command(Reset())
    assert History(old).runs(1)[0]["unranked"] is None


def test_format_2_keeps_its_ranks_and_its_reasons(tmp_path):
    with ZipFile(RELEASED.parents[1] / "backups/history-format-2.zip") as backup:
        path = Path(backup.extract("colocube.db", tmp_path))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE runs SET result = 'solved', level = 'full', day = 1, hints = 3, removed = 0")
        database.execute("UPDATE runs SET guessed = number = 1, adjusted = number = 2")
        numbers = {number for (number,) in database.execute("SELECT number FROM runs")}
    before, original = everything(path), contents(path)
    boot(tmp_path)
    assert (everything(path), contents(path)[0]) == (before, [FORMAT, "wal", "ok"])
    assert (contents(tmp_path / "colocube-format-2.db"), original[0][0]) == (original, 2)
    past = History(path)
    assert {run["number"] for run in past.scoreboard(1)["full"]} == numbers - {1, 2} != set()
    assert [(run["number"], run["unranked"]) for run in past.other_solves(1)] == [
        (2, "adjusted"),
        (1, "guessed"),
    ]
