"""The hotspot, the announcement and the last words. `make network` shows them to the real programs."""

from configparser import ConfigParser
from xml.etree import ElementTree

import pytest

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.puzzle.manual.codes import HOTSPOT_ADDRESS
from colocube_firmware.tools.doctor.needs import AVAHI
from deploy.installer import hotspot
from deploy.installer.install import install, uninstall
from tests.deploy.fake_pi import FakePi


def profile(pi):
    parser = ConfigParser()
    parser.read_string(pi.read(hotspot.PROFILE))
    return parser


def test_the_hotspot_keeps_its_password_until_it_is_undone(tmp_path, capsys):
    pi = FakePi(tmp_path)
    install(pi, virtual=False, hotspot_name="Table 1")
    password = profile(pi)["wifi-security"]["psk"]
    said = capsys.readouterr().out
    assert f'"Table 1" with the password {password}' in said
    assert f"http://{HOTSPOT_ADDRESS}:8080/console" in said
    assert (tmp_path / hotspot.PROFILE).stat().st_mode & 0o777 == 0o600, "or NetworkManager ignores it"
    install(pi, virtual=False, hotspot_name="卓;2")
    install(pi, virtual=False)
    assert bytes(map(int, profile(pi)["wifi"]["ssid"].split(";")[:-1])).decode() == "卓;2"
    assert (profile(pi)["wifi-security"]["psk"], profile(pi)["wifi-security"]["pmf"]) == (password, "1")
    hotspot.remove(pi)
    assert not pi.has(hotspot.PROFILE)


@pytest.mark.parametrize("name", ["", " ", "a" * 33, "立" * 11, "a\npsk=b", "\udcff"])
def test_a_name_that_wi_fi_cannot_carry_changes_nothing(tmp_path, name):
    pi = FakePi(tmp_path)
    with pytest.raises(BadInput, match="--hotspot"):
        install(pi, virtual=False, hotspot_name=name)
    assert pi.commands == []


def test_what_would_keep_the_hotspot_off_is_said(tmp_path, capsys):
    pi = FakePi(tmp_path)
    pi.nmcli["wifi"] = "disabled"
    install(pi, virtual=False, hotspot_name="Cube")
    assert "do_wifi_country" in capsys.readouterr().out
    (tmp_path / "usr/bin/nmcli").unlink()
    with pytest.raises(Failure, match="needs NetworkManager"):
        install(pi, virtual=False, hotspot_name="Cube")


def test_the_announcement_follows_the_config(tmp_path):
    pi = FakePi(tmp_path, toml='[web]\nhost = "0.0.0.0"\nport = 80\ntoken = "hush"')
    install(pi, virtual=False, hotspot_name="Cube")
    assert ElementTree.fromstring(pi.read(AVAHI)).findtext("service/port") == "80"
    uninstall(pi, purge=False)
    assert (pi.has(AVAHI), pi.has(hotspot.PROFILE)) == (False, False)
    pi.configure("")
    install(pi, virtual=False)
    assert not pi.has(AVAHI), "a console on loopback is of no use to others"


def test_the_last_thing_said_is_the_qr_code(tmp_path, capsys):
    pi = FakePi(tmp_path)
    pi.python_says["http://192.0.2.7:8080/owner"] = "▀▄█"
    install(pi, virtual=False)
    assert "▀▄█" in capsys.readouterr().out.splitlines()[-1]
