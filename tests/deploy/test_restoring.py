"""install.sh --restore, with the real `colocube restore`."""

import shutil
from dataclasses import replace

import pytest

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.config import last_good, load_config
from colocube_firmware.store.history import History
from colocube_firmware.store.own_book import UNPRINTED
from colocube_firmware.tools.doctor.needs import BOOT_CONFIG
from deploy.installer import restoring
from deploy.installer.install import install
from deploy.installer.settings import CONFIG, STATE
from tests.deploy.fake_pi import SPI, FakePi
from tests.firmware.store.backups import card

WEB = '[web]\nhost = "0.0.0.0"\nport = 8123\ntoken = "staff"\nowner_token = "mine"\n'
OURS = f"# Ours.\n{SPI}[lock]\npin = 22\n[book]\nseed = 41\n{WEB}"


def backup(folder, toml=OURS):
    old = card(folder / "old", toml, runs=2, theme={"logo.png": b"picture"})
    (folder / "backup.zip").write_bytes(old.backup())
    return old, folder / "backup.zip"


def runs(pi):
    return History(pi.root / STATE / "colocube.db").runs(10)


def test_a_new_card_becomes_the_old_prop_before_its_first_start(tmp_path):
    (old, file), pi, started = backup(tmp_path), FakePi(tmp_path / "pi"), []
    pi.on_restart = lambda: started.append((pi.read(CONFIG), runs(pi)))
    install(pi, virtual=False, backup=file)
    assert started == [(OURS, old.runs())]
    assert pi.read(f"{STATE}/theme/logo.png") == "picture"
    assert "gpio=13,22=" in pi.read(BOOT_CONFIG)
    assert not pi.ran("rpi_ws281x"), "the backup's driver needs no compiler, and so no network"


def test_a_backup_is_checked_before_the_package_is_installed(tmp_path, monkeypatch):
    _, file = backup(tmp_path)
    monkeypatch.delattr("importlib.metadata.version")
    assert restoring.settings_in(file) == OURS


@pytest.mark.parametrize(
    ("web", "host"),
    [
        ("", "0.0.0.0"),
        ('host = "192.0.2.99"\ntoken = "staff"', "0.0.0.0"),
        ('host = "192.0.2.7"\ntoken = "staff"', "192.0.2.7"),
        ('token = "staff"', "127.0.0.1"),
    ],
)
def test_a_new_card_can_be_reached_wherever_the_backup_was_made(tmp_path, web, host):
    pi = FakePi(tmp_path / "pi")
    install(pi, virtual=False, backup=backup(tmp_path, f"[web]\n{web}")[1])
    restored = load_config(pi.root / CONFIG).web
    assert (restored.host, bool(restored.token), bool(restored.owner_token)) == (host, True, True)


def test_a_new_card_from_a_simulators_backup_gets_a_book_of_its_own_and_says_so(tmp_path):
    pi = FakePi(tmp_path / "pi")
    install(pi, virtual=False, backup=backup(tmp_path, WEB)[1], driver="spi")
    restored = load_config(pi.root / CONFIG)
    install(pi, virtual=False)
    assert (load_config(pi.root / CONFIG), restored.cube.driver) == (restored, "spi")
    assert restored.book.seed
    assert pi.has(f"{STATE}/{UNPRINTED}")


@pytest.mark.parametrize(("toml", "told"), [(WEB + "[book]\nseed = 0\n", True), (None, False), (SPI, False)])
def test_an_upgrade_ends_the_sample_book_and_tells_only_those_who_had_it(tmp_path, toml, told):
    pi = FakePi(tmp_path, toml=toml)
    install(pi, virtual=False)
    assert (bool(load_config(pi.root / CONFIG).book.seed), pi.has(f"{STATE}/{UNPRINTED}")) == (True, told)


def test_a_prop_whose_config_is_past_reading_can_be_reached_after_a_restore(tmp_path):
    pi = FakePi(tmp_path / "pi", toml="\0" * 100)
    install(pi, virtual=False, backup=backup(tmp_path, "")[1])
    restored = load_config(pi.root / CONFIG)
    assert (restored.web.host, bool(restored.web.token), bool(restored.book.seed)) == ("0.0.0.0", True, True)


def test_the_installer_does_not_build_on_an_emptied_config(tmp_path):
    pi = FakePi(tmp_path, toml="")
    (pi.root / STATE).mkdir(parents=True)
    last_good.keep(pi.root / STATE, OURS.encode())
    with pytest.raises(BadInput, match="The file is empty"):
        install(pi, virtual=False)
    assert pi.read(CONFIG) == ""


@pytest.mark.parametrize("mistake", ["", "\n[oops"])
def test_a_prop_that_is_installed_keeps_its_address_and_sign_in(tmp_path, mistake):
    (old, file), pi = backup(tmp_path), FakePi(tmp_path / "pi")
    install(pi, virtual=False)
    web = load_config(pi.root / CONFIG).web
    pi.configure(pi.read(CONFIG) + mistake)
    install(pi, virtual=False, backup=file)
    assert (load_config(pi.root / CONFIG), runs(pi)) == (replace(old.config, web=web), old.runs())


def test_a_prop_that_does_not_come_up_gets_its_own_settings_runs_and_theme_back(tmp_path):
    pi = FakePi(tmp_path / "pi")
    install(pi, virtual=False)
    shutil.copytree(card(tmp_path / "own", theme={"sound-press.wav": b"ours"}).state_dir, pi.root / STATE)
    before, pi.failing = (pi.read(CONFIG), runs(pi)), "systemctl restart"
    with pytest.raises(Failure, match="stays installed"):
        install(pi, virtual=False, backup=backup(tmp_path)[1])
    assert (pi.read(CONFIG), runs(pi)) == before
    assert {file.name: file.read_text() for file in pi.root.glob(f"{STATE}/theme/*")} == {
        "sound-press.wav": "ours"
    }
    assert not pi.has(f"{STATE}/first-visit-done")


@pytest.mark.parametrize(("name", "cause"), [("backup.zip", "cut short"), ("typo.zip", "can't be read")])
def test_a_bad_backup_stops_it_before_any_change(tmp_path, name, cause):
    file, pi = backup(tmp_path)[1], FakePi(tmp_path / "pi")
    file.write_bytes(file.read_bytes()[:-40])
    with pytest.raises(BadInput, match=cause):
        install(pi, virtual=False, backup=tmp_path / name)
    assert (pi.commands, pi.has(CONFIG)) == ([], False)


def test_a_dry_run_restores_nothing(tmp_path):
    pi = FakePi(tmp_path / "pi", dry_run=True)
    before = pi.files()
    install(pi, virtual=False, backup=backup(tmp_path)[1])
    assert pi.files() == before
