"""The owner's password, and a config that the service may write."""

import os
from contextlib import suppress
from dataclasses import is_dataclass, replace

import pytest

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.common.schema import keys
from colocube_firmware.config import load_config, parse_config
from colocube_firmware.config.form import ENTRIES, needs_installer
from colocube_firmware.tools.doctor.needs import DROP_IN, Needs
from colocube_hardware import probe
from deploy.installer import release
from deploy.installer.install import install
from deploy.installer.settings import CONFIG
from tests.deploy.fake_pi import SPI, FakePi
from tests.hardware.fake_pi import put


@pytest.mark.parametrize(
    "toml",
    [
        None,
        "",
        '[web]\r\nhost = "0.0.0.0"\r\ntoken = hush',
        'web = {token = "hush"}',
        "[web]\n#owner_token = x",
    ],
)
def test_each_run_shows_the_same_password_and_puts_it_in_no_address(tmp_path, capsys, toml):
    pi = FakePi(tmp_path, toml=toml)
    shown = set()
    for _ in range(2):
        install(pi, virtual=False)
        password = load_config(tmp_path / CONFIG).web.owner_token
        assert [line for line in capsys.readouterr().out.splitlines() if password in line] == [
            f"Sign in there with the owner's password: {password}"
        ]
        shown.add(password)
    assert len(shown) == 1
    assert not any(password in command for command in pi.commands + pi.asked)


def test_a_broken_config_still_gives_up_the_password(tmp_path):
    pi = FakePi(tmp_path, toml='[web]\nowner_token = "mine"\n[game]\ntime = soon')
    with pytest.raises(BadInput, match=r"(?s)game\.time.*/owner.*mine"):
        install(pi, virtual=False)


def test_a_setting_that_is_saved_during_the_build_is_kept(tmp_path, monkeypatch):
    pi, build = FakePi(tmp_path, toml=SPI), release.build

    def slow_build(*arguments):
        pi.configure("[lock]\npin = 22")
        return build(*arguments)

    monkeypatch.setattr(release, "build", slow_build)
    install(pi, virtual=False)
    assert load_config(tmp_path / CONFIG).lock.pin == 22
    assert "park 13 22" in pi.read(DROP_IN)
    assert pi.ran("rpi_ws281x")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a link to another user")
@pytest.mark.parametrize("during_the_build", [False, True])
def test_a_link_that_is_not_roots_is_not_followed(tmp_path, monkeypatch, during_the_build):
    pi, build = FakePi(tmp_path, toml=""), release.build
    other = put(tmp_path, "etc/other", b"# Reads as a config.\n")

    def link():
        (tmp_path / CONFIG).unlink()
        (tmp_path / CONFIG).symlink_to(other)
        os.lchown(tmp_path / CONFIG, 999, 999)

    if during_the_build:
        monkeypatch.setattr(release, "build", lambda *arguments: link() or build(*arguments))
    else:
        link()
    with pytest.raises(Failure, match="plain file"):
        install(pi, virtual=False)
    assert (other.read_text(), pi.ran("chown")) == ("# Reads as a config.\n", [])


def test_a_pipe_is_not_waited_on(tmp_path):
    pi = FakePi(tmp_path, toml="")
    (tmp_path / CONFIG).unlink()
    os.mkfifo(tmp_path / CONFIG)
    with pytest.raises(BadInput, match="plain file"):
        install(pi, virtual=False)


def test_the_settings_page_marks_exactly_the_keys_that_change_what_the_installer_writes(tmp_path):
    def written(config):
        needs = Needs(config, model)
        return (
            needs.drop_in(),
            needs.boot_lines(),
            needs.announcement(),
            needs.backend,
            needs.spi and needs.spi_bytes,
        )

    model, matter = probe.model(FakePi(tmp_path).root), set()
    for toml in ("", SPI, f'{SPI}body = "budget"'):
        config = parse_config(f'{toml}\n[web]\nhost = "0.0.0.0"\ntoken = "hush"')
        for name, section in vars(config).items():
            for key, spec in keys(section).items() if is_dataclass(section) else ():
                for raw in ("off", True, False, 10, 80, "spi", "budget", "GRBW", "127.0.0.1"):
                    with suppress(ValueError, KeyError):
                        changed = replace(section, **{key: spec.metadata["kind"].read(raw)})
                        if written(replace(config, **{name: changed})) != written(config):
                            matter.add(f"{name}.{key}")
    assert matter == set(filter(needs_installer, ENTRIES))
