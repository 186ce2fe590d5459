import os
import stat

import pytest
from click.testing import CliRunner

from colocube_firmware.cli import colocube
from colocube_firmware.common.errors import Failure
from tests.firmware.store.backups import Card, card


def run(verb, file, prop):
    arguments = [verb, str(file), "--config", str(prop.config_file), "--state-dir", str(prop.state_dir)]
    return CliRunner().invoke(colocube, arguments, catch_exceptions=False).output


@pytest.fixture
def prop(tmp_path):
    return card(tmp_path / "prop", '[web]\ntoken = "ours"\n', runs=2, theme={"logo.png": b"logo"})


def test_a_running_prop_is_backed_up_and_restored_on_an_empty_card(prop, tmp_path):
    file, new = tmp_path / "backup.zip", Card(tmp_path / "new")
    with prop.boot():
        assert "2 runs" in run("backup", file, prop)
        with pytest.raises(Failure, match=r"/owner#backups.*systemctl stop"):
            run("restore", file, prop)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "Restored 2 runs" in run("restore", file, new)
    assert new.contents() == prop.contents()


def test_a_backup_replaces_an_earlier_one_but_no_other_file(prop, tmp_path):
    for _ in range(2):
        run("backup", tmp_path / "backup.zip", prop)
    with pytest.raises(Failure, match="is not a zip"):
        run("backup", prop.config_file, prop)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup.zip", "prop"]


def test_under_sudo_the_service_owns_what_is_restored_and_the_user_the_backup(prop, tmp_path, monkeypatch):
    owners, file = {}, tmp_path / "backup.zip"
    real_stat = type(tmp_path).stat

    def as_installed(path, **options):
        found = list(real_stat(path, **options))
        return os.stat_result([*found[:4], 901, 902, *found[6:]] if path == prop.state_dir else found)

    monkeypatch.setattr(os, "chown", lambda path, *ids: owners.update({os.stat(path).st_ino: ids}))
    monkeypatch.setattr(type(tmp_path), "stat", as_installed)
    monkeypatch.setenv("SUDO_UID", "903")
    monkeypatch.setenv("SUDO_GID", "904")
    run("backup", file, prop)
    assert owners[file.stat().st_ino] == (903, 904)
    run("restore", file, prop)
    modes = {"colocube.db": 0o640, "theme": 0o750, "theme/logo.png": 0o640, "replaced": 0o750}
    for name, mode in (modes | {"replaced/1": 0o750, "replaced/1/config.toml": 0o640}).items():
        found = (prop.state_dir / name).stat()
        assert (owners[found.st_ino], stat.S_IMODE(found.st_mode)) == ((901, 902), mode)
