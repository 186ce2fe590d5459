"""The root helper, on a Pi in a folder. `make card` runs it with the real systemd and NetworkManager."""

import io
import json
import os
import tarfile
import zipfile

import pytest

from colocube_firmware.tools.doctor.needs import BOOT_CONFIG, DROP_IN
from deploy.helper import upload
from deploy.helper.jobs import STATUS, Helper
from deploy.helper.network import FALL_BACK_SECONDS, TRY_AGAIN_SECONDS
from deploy.helper.requests import REQUEST
from deploy.installer import host, hotspot, keyfile, release, wifi
from deploy.installer.install import HELPER_HOME, NeedsRoot, finish_wiring, install
from deploy.installer.settings import CONFIG, UNCLAIMED
from tests.deploy.fake_pi import SPI, FakePi
from tests.hardware.fake_pi import put


class Prop(FakePi):
    """With a NetworkManager that joins the venue's Wi-Fi whenever that is in range."""

    joined, in_range, phones, now = "", False, "", 0

    def ask(self, *command):
        if command[0] == "iw":
            return self.phones
        if command[:2] != ("nmcli", "--escape"):
            return super().ask(*command)
        if command[-1] == "device":
            return f"wifi:{'connected' if self.joined else 'disconnected'}:wlan0:u:{self.joined}"
        return f"10:{wifi.ID}:802-11-wireless:yes:{wifi.ID}" if command[-1] == "connection" else "Venue"

    def _call(self, words):
        if words[0] == "nmcli" and words[-2] in ("up", "down"):
            works = words[-2] == "up" and (self.in_range or words[-1] == hotspot.ID)
            self.joined = words[-1] if works else ""
            return int(not works)
        return super()._call(words)

    def boot(self):
        self.helper = Helper(self)
        self.helper.begin()

    def wait(self, seconds):
        for _ in range(0, seconds, 5):
            self.now += 5
            self.helper.turn(lambda: self.now)
        return self.status()["network"]

    def status(self):
        return json.loads(self.read(STATUS))

    def request(self, request):
        put(
            self.root,
            REQUEST,
            request if isinstance(request, bytes) else json.dumps({"id": "1", **request}).encode(),
        )
        self.wait(5)
        assert not self.has(REQUEST)
        return self.status()["job"]["error"] or self.status()["job"]["state"]


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(release, "_name", lambda for_a_pi: "this")
    monkeypatch.setattr(release, "_copy", lambda target: None)
    monkeypatch.setattr(upload, "ROOM", 0)
    pi = Prop(tmp_path, unattended=True)
    install(pi, virtual=False, card=True)
    (tmp_path / HELPER_HOME).mkdir()
    pi.boot()
    pi.commands.clear()
    return pi


def test_what_is_not_on_the_list_changes_nothing(pi):
    before = pi.files() | {pi.root / STATUS: None}
    for request in (
        *(b"", b"[]", b"\xff", b"[" * 5000, b'{"do": "restart"}'),
        *(
            {"do": "shell"},
            {"do": ["restart"]},
            {"do": "restart", "id": "a b"},
            {"do": "update", "file": "/x"},
        ),
        *({"do": "name", "name": name} for name in ("", "-F", "a\n", "a.b", "a" * 64, 7)),
        *({"do": "wifi", "ssid": ssid, "password": ""} for ssid in ("", "a\n[x]", "立" * 11, "\ud800", None)),
        *({"do": "wifi", "ssid": "a", "password": word} for word in ("short", "12345678\nx=y", "z" * 64)),
        {"do": "hotspot", "ssid": "a", "password": "", "always": True},
        *({"do": "clock", "time": time} for time in (0, "2e9", float("nan"), 1e13)),
    ):
        assert pi.request(request) == "bad_request", request
    assert (pi.files() | {pi.root / STATUS: None}, pi.commands) == (before, [])


def test_a_link_or_a_pipe_in_a_requests_place_is_not_read(pi):
    real = put(pi.root, "run/colocube/real", b'{"id": "1", "do": "restart"}')
    for make in (lambda file: file.symlink_to(real), os.mkfifo):
        make(pi.root / REQUEST)
        pi.wait(5)
        assert (pi.status()["job"]["error"], pi.commands) == ("bad_request", [])


def test_the_name_the_clock_and_the_power(pi):
    for request in ({"do": "name", "name": "vault"}, {"do": "clock", "time": 2e9}):
        assert pi.request(request) == "done"
    assert pi.request({"do": "shut_down"}) == "working"
    pi.boot()
    assert pi.status()["job"]["state"] == "done"
    assert pi.commands == ["hostname vault", "date --set=@2000000000.000", "systemctl poweroff"]
    assert "http://vault.local:8080/owner" in pi.read(host.NOTE)


def test_a_wrong_password_leads_to_the_hotspot_and_stays_text(pi):
    assert pi.request({"do": "wifi", "ssid": "Café; #1", "password": r" a\s b\n;# "}) == "not_joined"
    saved = pi.read(wifi.PROFILE)
    assert (keyfile.ssid(saved), keyfile.value(saved, "psk")) == ("Café; #1", r" a\s b\n;# ")
    assert pi.status()["network"] == "hotspot"
    assert pi.status()["hotspot"]["password"] in pi.read(host.NOTE)


def test_it_falls_back_and_goes_back_but_never_under_a_phone(pi):
    assert pi.wait(FALL_BACK_SECONDS - 5) == "none"
    assert pi.wait(20) == pi.wait(2 * TRY_AGAIN_SECONDS) == "hotspot"
    pi.in_range, pi.phones = True, "authorized:\tyes"
    assert pi.wait(2 * TRY_AGAIN_SECONDS) == "hotspot"
    pi.phones = ""
    assert pi.wait(TRY_AGAIN_SECONDS + 20) == "wifi"
    assert pi.request({"do": "hotspot", "ssid": "Stand", "password": "12345678", "always": True}) == "done"
    assert pi.wait(2 * TRY_AGAIN_SECONDS) == "hotspot"


@pytest.mark.parametrize("name", ["colocube-reset.txt", "Colocube-Reset.txt.txt", "colocube-reset"])
def test_a_file_on_the_boot_drive_begins_the_claim_again_once(pi, name):
    (pi.root / UNCLAIMED).unlink()
    before = pi.files()
    put(pi.root, f"boot/firmware/{name}")
    pi.boot()
    assert pi.files() == before | {pi.root / UNCLAIMED: b""}


def test_wiring_is_finished_under_a_playing_prop_and_never_gains_root(pi):
    pi.configure(f"{SPI}[lock]\npin = 22\n")
    finish_wiring(pi)
    assert ("gpio=13,22" in pi.read(BOOT_CONFIG), pi.commands) == (True, ["systemctl daemon-reload"])
    pi.configure('[cube]\ndriver = "neopixel"\n')
    for change in (finish_wiring, lambda pi: install(pi, virtual=False)):
        with pytest.raises(NeedsRoot):
            change(pi)
    assert "root" not in pi.read(DROP_IN)
    pi.unattended = False
    install(pi, virtual=False)
    pi.unattended = True
    install(pi, virtual=False)
    assert "User=root" in pi.read(DROP_IN), "a prop that is wired so keeps working through an update"


def release_file(version="99.0.0", script="exit 0", more="deploy/helper/x", mode="w:gz"):
    files = {"pyproject.toml": f'project.version = "{version}"', "deploy/install.sh": script}
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode=mode) as archive:
        for name, text in (files | {f"{release.WHEELS}/x": "", more: ""}).items():
            member = tarfile.TarInfo(f"colocube/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


def zipped(name, data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, data)
    return packed.getvalue()


def test_only_a_whole_release_that_is_no_older_is_run(pi, monkeypatch):
    good = release_file()
    for number, (data, outcome) in enumerate(
        [
            *(
                (data, "done")
                for data in (good, release_file(mode="w"), zipped("colocube-9-pi.tar.gz", good))
            ),
            *(
                (data, "bad_file")
                for data in (b"", b"PK", good[:-4], good[:-8] + bytes(8), zipped("a.db", b""))
            ),
            (release_file(more="../../../escaped"), "bad_file"),
            (release_file("1.0.0"), "older"),
            (release_file(more="other"), "older"),
            (release_file(script="exit 1"), "failed"),
            (release_file(script="exit 3"), "needs_root"),
        ]
    ):
        put(pi.root, upload.UPLOAD, data)
        assert pi.request({"do": "update"}) == outcome, number
        assert (pi.has(upload.UPLOAD), pi.has(upload.UNPACKED)) == (False, False)
    assert pi.request({"do": "update"}) == "bad_file"
    monkeypatch.setattr(upload, "ROOM", 10**18)
    assert pi.request({"do": "update"}) == "disk_full"


def test_a_job_that_a_power_cut_ended_is_told_so(pi):
    config = pi.read(CONFIG)
    put(pi.root, STATUS, json.dumps(pi.status() | {"job": {"do": "update", "state": "working"}}).encode())
    pi.boot()
    assert (pi.status()["job"]["error"], pi.read(CONFIG)) == ("interrupted", config)
