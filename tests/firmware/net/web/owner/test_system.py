import os

import pytest

from colocube_firmware.net.web.owner.system import jobs, upload, wiring
from tests.firmware.harness import eventually
from tests.firmware.net.web.owner.installed import HOTSPOT, Helper, installed
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, served


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(jobs, "LOOK_SECONDS", 0.02)
    monkeypatch.setattr(wiring, "REST_SECONDS", 0.02)


def system(prop):
    return prop.get("/api/system", token=OWNER).json()


def ask(prop, do, body=None):
    """Waits out the moment in which the service has yet to see the last job end."""

    def answer():
        answer = prop.post(f"/api/system/{do}", body or {}, token=OWNER)
        return "still busy" not in answer.text and answer

    return eventually(answer)


def start(prop):
    return prop.post("/api/commands/start", {}, token=TOKEN).status


@pytest.mark.parametrize(("sim", "says"), [(True, "simulator"), (False, "without Colocube's system helper")])
def test_without_the_helper_it_says_what_is_not_available(tmp_path, sim, says):
    with served(tmp_path, BOTH_TOKENS, sim) as prop:
        assert says in system(prop)["unavailable"]
        assert [ask(prop, do).status for do in ("restart", "update")] == [501, 501]
        assert prop.get("/api/system", token=TOKEN).status == 403


def test_requests_are_checked_tidied_and_passed_on_one_at_a_time(tmp_path):
    helper = Helper(tmp_path)
    with installed(tmp_path) as prop:
        for do, bad in (
            ("name", {"name": "金庫"}),
            ("name", {"name": "a\nb;"}),
            ("wifi", {"ssid": "x" * 33}),
            ("wifi", {"ssid": "Hall\n[ipv4]"}),
            ("wifi", {"ssid": "Hall", "password": "short"}),
            ("hotspot", HOTSPOT | {"password": TOKEN}),
            ("hotspot", HOTSPOT | {"always": "no"}),
            ("clock", {"time": 0}),
        ):
            assert ask(prop, do, bad).status == 400, bad
        assert ask(prop, "go_back").status == 409
        for do, sent, passed in (
            ("name", {"name": " Vault Cube.local"}, {"name": "vault-cube"}),
            ("wifi", {"ssid": "会場 5G "}, {"ssid": "会場 5G ", "password": ""}),
            ("hotspot", HOTSPOT, HOTSPOT),
            ("clock", {"time": 1.8e9}, {"time": 1.8e9}),
        ):
            assert ask(prop, do, sent).json()["job"]["state"] == "working"
            assert prop.post("/api/system/restart", token=OWNER).status == 409
            assert helper.take() == {"do": do, **passed}
            helper.go_on(state="done")
        prop.command("start")
        assert [ask(prop, do).status for do in ("restart", "shut_down", "update")] == [409] * 3


def test_an_update_waits_for_a_press_and_no_run_starts_until_it_is_over(tmp_path):
    helper, release = Helper(tmp_path), os.urandom(700_000)
    with installed(tmp_path) as prop:
        prop.command("start"), prop.command("fail")
        assert ask(prop, "update", release).json()["job"]["step"] == "press"
        prop.rig.advance(5)
        assert (prop.rig.display(), helper.request.exists()) == ("PU5H", False)
        prop.rig.press("back")
        assert (helper.take(), helper.upload.read_bytes()) == ({"do": "update"}, release)
        assert prop.post("/api/commands/revive", {}, token=TOKEN).status == 409
        prop.command("reset")
        prop.rig.press("front")
        assert (start(prop), prop.rig.snapshot.status) == (409, "idle")
        helper.go_on(step="starting")
    with installed(tmp_path) as prop:
        eventually(lambda: prop.rig.snapshot.activity == "servicing")
        assert start(prop) == 409
        helper.go_on(state="failed", error="bad_file")
        eventually(lambda: start(prop) == 200)
        assert "keeps its version" in system(prop)["job"]["words"]


@pytest.mark.parametrize("why", ["playing", "cancelled", "no_press"])
def test_an_update_that_gets_no_press_never_reaches_the_helper(tmp_path, monkeypatch, why):
    helper = Helper(tmp_path)
    if why == "no_press":
        monkeypatch.setattr(jobs, "PRESS_SECONDS", 0)
    with installed(tmp_path) as prop:
        ask(prop, "update", b"a release")
        if why == "playing":
            prop.command("start"), prop.command("pause")
        elif why == "cancelled":
            prop.request("DELETE", "/api/system/update", token=OWNER)
        eventually(lambda: system(prop)["job"]["error"] == why and prop.rig.snapshot.activity != "servicing")
        prop.rig.press("front")
        assert (helper.request.exists(), helper.upload.exists()) == (False, False)


def test_an_upload_that_is_too_large_or_breaks_off_leaves_nothing(tmp_path, monkeypatch):
    helper = Helper(tmp_path)
    monkeypatch.setattr(upload, "LARGEST", 1000)
    with installed(tmp_path) as prop:
        assert ask(prop, "update", bytes(1001)).status == 413
        assert ask(prop, "update", iter([bytes(600)] * 2)).status == 413
        head = f"POST /api/system/update HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {OWNER}\r\n"
        with prop.connect(f"{head}Content-Length: 900\r\n\r\nhalf".encode()):
            eventually(helper.upload.exists)
        eventually(lambda: system(prop)["job"] is None)
        assert (helper.upload.exists(), prop.rig.snapshot.activity) == (False, "idle")


def test_a_request_that_the_helper_does_not_take_is_withdrawn(tmp_path, monkeypatch):
    helper = Helper(tmp_path)
    monkeypatch.setattr(jobs, "TAKE_SECONDS", 0)
    with installed(tmp_path) as prop:
        ask(prop, "shut_down")
        eventually(lambda: system(prop)["job"]["error"] == "no_answer")
        assert not helper.request.exists()
        eventually(lambda: start(prop) == 200)


def test_a_change_of_wiring_finishes_by_itself_after_the_run_and_after_a_power_cut(tmp_path):
    helper, due = Helper(tmp_path), tmp_path / "var/lib/colocube" / wiring.DUE_FILE
    with installed(tmp_path) as prop:
        prop.command("selftest")
        assert (
            prop.request("PATCH", "/api/settings?confirm=true", {"lock": {"pin": 22}}, token=OWNER).status
            == 200
        )
        eventually(due.exists)
        assert system(prop)["job"] is None
    with installed(tmp_path, (tmp_path / "config.toml").read_text()) as prop:
        assert helper.take() == {"do": "wiring"}
        helper.go_on(state="failed", error="needs_root")
        assert "pin 19" in eventually(lambda: prop.rig.snapshot.faults.get("wiring"))
        prop.request("PATCH", "/api/settings?confirm=true", {"cube": {"driver": "spi"}}, token=OWNER)
        assert helper.take() == {"do": "wiring"}
        helper.go_on(state="done")
        eventually(lambda: not due.exists() and not prop.rig.snapshot.faults)


def test_it_answers_to_the_name_that_avahi_gave_it(tmp_path, monkeypatch):
    (tmp_path / "run/avahi-daemon").mkdir(parents=True)
    (busctl := tmp_path / "busctl").write_text("""#!/bin/sh\necho '{"type":"s","data":["Colocube-2"]}'\n""")
    busctl.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with installed(tmp_path) as prop:
        for name, status in (("colocube-2.local", 200), ("colocube-3.local", 403)):
            assert (
                prop.get("/api/state", token=TOKEN, headers={"Host": f"{name}:{prop.port}"}).status == status
            )
        assert system(prop)["name"] == "colocube-2.local"


def test_the_sign_carries_the_hotspot_while_it_is_in_use(tmp_path):
    helper = Helper(tmp_path)
    with installed(tmp_path, 'preset = "convention"\n' + BOTH_TOKENS) as prop:
        assert HOTSPOT["password"] not in prop.get("/manual/sign", token=TOKEN).text
        helper.tell(network="hotspot")
        sign = prop.get("/manual/sign", token=TOKEN).text
        for words in (HOTSPOT["password"], f"http://10.42.0.1:{prop.port}/expert", "stay connected"):
            assert words in sign
        assert (sign.count('class="qr"'), prop.get("/manual/sign").status) == (2, 401)
