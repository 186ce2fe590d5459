"""The hotspot, the announcement and the last words. `make network` shows them to the real programs."""

from configparser import ConfigParser
from xml.etree import ElementTree

import pytest

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.config import load_config
from colocube_firmware.puzzle.manual.codes import HOTSPOT_ADDRESS
from colocube_firmware.tools.doctor.needs import AVAHI
from deploy.installer import hotspot, wifi
from deploy.installer.install import install, uninstall
from deploy.installer.settings import CONFIG, UNCLAIMED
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
    assert hotspot.stand_by(pi)
    assert hotspot.read(pi) == ("卓;2", password, False)


def test_a_hotspot_of_an_earlier_release_stays_on_and_gains_a_channel(tmp_path):
    pi = FakePi(tmp_path)
    pi.put(hotspot.PROFILE, "[wifi]\nmode=ap\nssid=65;66;\n[wifi-security]\npsk=two words\n")
    install(pi, virtual=False)
    assert (hotspot.read(pi), profile(pi)["wifi"]["channel"]) == (("AB", "two words", True), "6")


def test_each_card_is_its_own_prop_and_prints_no_password(tmp_path, capsys):
    facts = []
    for name in "ab":
        pi = FakePi(tmp_path / name, unattended=True)
        pi.put("etc/hostname", "raspberrypi\n")
        install(pi, virtual=False, card=True)
        config, own = load_config(pi.root / CONFIG), hotspot.read(pi)
        assert (pi.has(UNCLAIMED), own.always) == (True, False)
        assert config.web.owner_token not in capsys.readouterr().out
        facts += [config.prop.id, config.book.seed, config.web.token, config.web.owner_token]
        facts += [own.ssid, own.password, pi.read("etc/hostname")]
    assert len(set(facts)) == len(facts)
    (pi.root / UNCLAIMED).unlink()
    install(pi, virtual=False, card=True)
    assert not pi.has(UNCLAIMED), "a claimed prop stays its owner's"


def test_netplans_wi_fi_gets_a_spare_with_all_its_settings(tmp_path):
    pi = FakePi(tmp_path)
    rest = "[wifi]\nssid=Venue\n\n[ipv4]\nmethod=manual\naddress1=192.0.2.7/24\n"
    pi.put("run/NetworkManager/system-connections/netplan-wlan0.nmconnection", f"[connection]\nid=n\n{rest}")
    install(pi, virtual=False)
    assert pi.read(wifi.PROFILE).endswith(f"autoconnect-retries=0\n\n{rest}")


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
