"""Going back from an upgrade, at once or later. `make systemd` does it with the real release 1.0."""

import shutil
from itertools import count

import pytest

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import load_config
from colocube_firmware.tools.doctor.needs import BOOT_CONFIG, UNIT
from deploy.installer import release
from deploy.installer.attempt import UNFINISHED, recover
from deploy.installer.copies import COPIES
from deploy.installer.install import install, roll_back, uninstall
from deploy.installer.settings import CONFIG, STATE
from tests.deploy.fake_pi import FakePi
from tests.hardware.fake_pi import put

DATABASE = f"{STATE}/colocube.db"


def upgrade(pi, monkeypatch, name):
    """Each version writes its name in the database as it starts, and leaves no log."""

    def migrate():
        put(pi.root, DATABASE, name.encode())
        (pi.root / f"{DATABASE}-wal").unlink(missing_ok=True)

    monkeypatch.setattr(release, "_name", lambda for_a_pi: name)
    monkeypatch.setattr(release, "_copy", lambda target: (target / "deploy/helper").mkdir(parents=True))
    pi.on_restart = migrate
    try:
        install(pi, virtual=False)
    finally:
        pi.on_restart = lambda: None


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """With an old version, which was killed with its last run still in the log."""
    pi = FakePi(tmp_path, toml='[web]\nhost = "0.0.0.0"\ntoken = "hush"\n')
    upgrade(pi, monkeypatch, "old")
    pi.configure('# Ours.\n[web]\nhost = "0.0.0.0"\ntoken = "hush"\n')
    put(tmp_path, UNIT, b"the old unit")
    put(tmp_path, f"{DATABASE}-wal", b"the last run")
    return pi


def test_a_failed_upgrade_puts_back_the_config_and_the_database(pi, monkeypatch):
    before = pi.files()
    pi.properties["MainPID"] = "0"
    with pytest.raises(Failure, match="old stays installed"):
        upgrade(pi, monkeypatch, "new")
    assert pi.files() == before


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("going_back", [False, True])
def test_a_power_cut_at_any_change_leaves_one_whole_version(pi, monkeypatch, going_back):
    def prop():
        return {path: data for path, data in pi.files().items() if "colocube-undo" not in path.name}

    def announce(change):
        if pi.has(UNFINISHED) and next(changes) == cut:
            raise PowerCut
        return True

    upgrade(pi, monkeypatch, "new")
    before = prop()
    for cut in count():
        changes, pi.announce = count(), announce
        try:
            roll_back(pi) if going_back else upgrade(pi, monkeypatch, "newest")
            break
        except PowerCut:
            del pi.announce
            pi.before, pi.on_remember = {}, None
            recover(pi)
            assert prop() == before, cut
    assert cut > 6
    assert not pi.has(UNFINISHED)


def test_a_disk_too_full_for_the_copy_stops_the_upgrade(pi, monkeypatch):
    def full(*files):
        raise OSError(28, "No space left on device")

    before = pi.files()
    monkeypatch.setattr(shutil, "copyfileobj", full)
    with pytest.raises(Failure, match=r"No space.*old stays installed"):
        upgrade(pi, monkeypatch, "new")
    assert (pi.files(), pi.commands[-1]) == (before, "systemctl start colocube")
    assert not list(pi.root.glob(f"{COPIES}/*"))


def test_runs_that_cannot_be_put_back_are_pointed_to(pi, monkeypatch):
    def full(*files):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(pi, "sleep", lambda seconds: monkeypatch.setattr(shutil, "copyfileobj", full))
    config, pi.properties["MainPID"] = pi.read(CONFIG), "0"
    with pytest.raises(Failure, match=f"could not be put back.*/{COPIES}/old"):
        upgrade(pi, monkeypatch, "new")
    assert (pi.read(CONFIG), pi.read(DATABASE), pi.read(f"{COPIES}/old/colocube.db")) == (
        config,
        "new",
        "old",
    )


def test_a_rollback_puts_all_back_and_keeps_the_newer_files(pi, monkeypatch):
    before = pi.files()
    upgrade(pi, monkeypatch, "new")
    pi.configure(newer := pi.read(CONFIG) + "[lock]\npin = 22\n")
    upgrade(pi, monkeypatch, "new")
    assert "gpio=13,22" in pi.read(BOOT_CONFIG)
    roll_back(pi)
    assert pi.files() == before
    kept = pi.root / COPIES / "rolled-back-1"
    assert ((kept / "config.toml").read_text(), (kept / "colocube.db").read_text()) == (newer, "new")
    assert kept.stat().st_mode & 0o077 == 0, "the config holds the token"


def test_a_later_failure_does_not_spoil_the_way_back(pi, monkeypatch):
    before = pi.files()
    upgrade(pi, monkeypatch, "new")
    pi.failing = "systemctl restart"
    with pytest.raises(Failure):
        upgrade(pi, monkeypatch, "newest")
    upgraded = pi.files()
    with pytest.raises(Failure, match="new stays installed"):
        roll_back(pi)
    assert pi.files() == upgraded
    pi.failing = None
    roll_back(pi)
    assert pi.files() == before


def test_the_book_outlasts_a_rollback_and_each_rollback_keeps_its_own_files(pi, monkeypatch):
    seeds = set()
    for _ in range(2):
        upgrade(pi, monkeypatch, "new")
        seeds.add(load_config(pi.root / CONFIG).book.seed)
        roll_back(pi)
    assert len(seeds) == 1
    assert sorted(path.name for path in pi.root.glob(f"{COPIES}/*")) == [
        "old",
        "rolled-back-1",
        "rolled-back-2",
    ]
    uninstall(pi, purge=True)
    assert not pi.has(COPIES)


def test_there_is_one_step_back_and_a_dry_run_does_not_take_it(pi, monkeypatch):
    with pytest.raises(Failure, match="no upgrade to go back from"):
        roll_back(pi)
    upgrade(pi, monkeypatch, "new")
    upgraded, pi.dry_run = pi.files(), True
    roll_back(pi)
    assert (pi.files(), pi.has(f"{COPIES}/rolled-back-1")) == (upgraded, False)
    pi.dry_run = False
    roll_back(pi)
    with pytest.raises(Failure, match="no upgrade to go back from"):
        roll_back(pi)
