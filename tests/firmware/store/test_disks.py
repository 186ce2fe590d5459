"""On a real file system, small enough to fill."""

import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress

import pytest

from colocube_firmware.model.commands import Reset, Solve
from colocube_firmware.store.history import History
from colocube_firmware.store.keeper import Keeper
from colocube_firmware.store.writer import AlreadyRunning, Writer
from tests.firmware.harness import make_rig, state
from tests.firmware.store.test_migration import RELEASED

LOCK = "[lock]\npin = 22"


@pytest.fixture
def disk(tmp_path):
    (place := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "colocube", place]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a file system takes root")
    yield place
    subprocess.run(["umount", "--lazy", place], check=True)


def fill(disk):
    with suppress(OSError), open(disk / "filler", "ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def make_read_only(disk):
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)


@contextmanager
def booted(folder):
    with closing(make_rig(LOCK, folder)) as rig:
        yield rig


def cut(rig):
    """The files as a power cut leaves them, with none of the tidying of a clean stop."""
    rig.writer.flush()
    folder = rig.writer.path.parent
    files = {file: file.read_bytes() for file in folder.glob("colocube*")}
    rig.close()
    for file in folder.glob("colocube*"):
        file.unlink()
    for file, content in files.items():
        file.write_bytes(content)


def solved(folder):
    rig = make_rig(LOCK, folder)
    rig.command(Solve())
    assert rig.writer.flush()
    return rig


def test_a_sound_disk_is_trusted(tmp_path):
    cut(solved(tmp_path))
    with booted(tmp_path) as rig:
        assert (Keeper(rig.writer).trusted, Keeper().trusted, state(rig)["faults"]) == (True, True, [])


@pytest.mark.parametrize("spoil", [fill, make_read_only])
@pytest.mark.parametrize("stop", [cut, lambda rig: rig.close()])
def test_a_disk_that_cannot_be_written_is_known_at_boot(disk, spoil, stop):
    stop(solved(disk))
    spoil(disk)
    with booted(disk) as rig:
        assert (state(rig)["status"], list(rig.snapshot.faults)) == ("idle", ["saved_lock", "storage"])
        assert not Keeper(rig.writer).trusted
        with pytest.raises(AlreadyRunning):
            make_rig(LOCK, disk)


def test_a_reset_is_saved_on_a_full_disk(disk):
    rig = solved(disk)
    fill(disk)
    rig.command(Reset())
    assert rig.writer.flush()
    rig.advance(0)
    assert "disk is full" in state(rig)["faults"][0]["message"]
    cut(rig)
    (disk / "filler").unlink()
    with booted(disk) as rig:
        assert (state(rig)["status"], state(rig)["lock"], state(rig)["faults"]) == ("idle", "locked", [])


def test_a_reset_that_was_not_saved_is_known_of_when_the_disk_has_room_again(disk):
    rig = solved(disk)
    (disk / "colocube.reserve").unlink()
    with closing(sqlite3.connect(rig.writer.path)) as reader:  # keeps the log from being given back
        reader.execute("SELECT * FROM runs").fetchall()
        fill(disk)
        rig.command(Reset())
        assert not rig.writer.flush()
        rig.close()
    (disk / "filler").unlink()
    with closing(Writer(disk, 10, print)) as writer:
        assert (writer.trusted, writer.memory["lock_open"]) == (False, True)
    with closing(Writer(disk, 10, print)) as writer:
        assert (writer.trusted, writer.memory.get("lock_open"), writer.was_solved) == (True, None, False)


@pytest.mark.parametrize("spoil", [fill, make_read_only])
def test_a_file_that_cannot_be_migrated_is_played_from_and_left_whole(disk, spoil):
    shutil.copy(RELEASED, disk)
    spoil(disk)
    with booted(disk) as rig:
        assert (state(rig)["status"], list(rig.snapshot.faults)) == ("paused", ["storage"])
        assert len(History(rig.writer.path).runs()) == 7
    assert ((disk / "colocube.db").read_bytes(), [*disk.glob("*format*")]) == (RELEASED.read_bytes(), [])
