"""From the real release 1.0 to this checkout and back, inside the guest of `make systemd`."""

import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

from tests.rigs.systemd.owner import (
    CONFIG,
    CURRENT,
    INSTALL,
    STATE,
    api,
    command,
    eventually,
    same_game,
    sh,
    state,
    version,
)

FORMAT = max(int(file.stem) for file in Path("/src/firmware").glob("*/store/formats/[0-9].sql"))
COPIES = Path("/var/backups/colocube")
# The first word to systemd comes after the store has been migrated.
_DIES_AFTER_MIGRATING = "def notify(*fields): raise SystemExit('it is broken')"

then = {}


def stored(folder):
    """The format, and the number of runs."""
    with closing(sqlite3.connect(folder / "colocube.db")) as database:
        return database.execute("SELECT user_version, count(*) FROM pragma_user_version, runs").fetchone()


def seed(config=CONFIG):
    return tomllib.loads(config.read_text())["book"]["seed"]


def as_1_0_left_it():
    assert (CURRENT.resolve(), CONFIG.read_text()) == (then["release"], then["config"])
    assert (CONFIG.group(), CONFIG.stat().st_mode & 0o777) == ("colocube", 0o640)
    same_game(then["game"], eventually(state))
    assert stored(STATE) == (1, 2)


def release_1_0_is_in_the_middle_of_its_second_run():
    sh("systemctl", "stop", "colocube")
    CONFIG.unlink()
    shutil.rmtree(STATE)
    sh("/old/deploy/install.sh", "--virtual")
    for name in ("start", "solve", "reset", "start?seed=7"):
        command(name)
    api("/sim/press/front", "POST")
    then.update(game=command("set_strikes?count=1"), release=CURRENT.resolve(), config=CONFIG.read_text())


def an_upgrade_that_migrates_and_then_dies_puts_everything_back():
    broken = version("broken", "firmware/colocube_firmware/service/systemd.py", _DIES_AFTER_MIGRATING)
    assert "it is broken" in sh(broken, "--virtual", status=1)
    assert (STATE / "colocube-format-1.db").exists()
    as_1_0_left_it()


def a_good_upgrade_keeps_the_game_and_seeds_the_book():
    before, said = sh("colocube", "--version"), sh(INSTALL, "--virtual")
    ours = tomllib.loads(Path("/src/pyproject.toml").read_text())["project"]["version"]
    assert before.split()[-1] == "1.0.0" != ours == sh("colocube", "--version").split()[-1]
    assert set(Path("/opt/colocube/releases").iterdir()) == {then["release"], CURRENT.resolve()}
    assert set(then["config"].splitlines()) < set(CONFIG.read_text().splitlines())
    assert tomllib.loads(CONFIG.read_text())["web"]["owner_token"] in said
    same_game(then["game"], state())
    then["seed"] = seed()
    for name in ("solve", "reset", "start"):
        command(name)
    assert stored(STATE) == (FORMAT, 3)


def a_rollback_goes_back_and_keeps_the_newer_files():
    newer = COPIES / "rolled-back-1"
    assert str(newer) in sh(f"{CURRENT}/source/deploy/install.sh", "--rollback")
    as_1_0_left_it()
    assert (stored(newer), seed(newer / "config.toml")) == ((FORMAT, 3), then["seed"])
    assert "no upgrade to go back from" in sh(INSTALL, "--rollback", status=1)


def the_next_upgrade_has_the_same_book():
    sh(INSTALL, "--virtual")
    same_game(then["game"], state())
    assert seed() == then["seed"]


CHECKS = (
    release_1_0_is_in_the_middle_of_its_second_run,
    an_upgrade_that_migrates_and_then_dies_puts_everything_back,
    a_good_upgrade_keeps_the_game_and_seeds_the_book,
    a_rollback_goes_back_and_keeps_the_newer_files,
    the_next_upgrade_has_the_same_book,
)
