import errno
import hmac
import json
from pathlib import Path

import pytest

from colocube_firmware.net.web import sign_ins
from colocube_firmware.net.web.access import WRONG_TOKENS
from tests.firmware.net.web.serving import (
    BROWSER,
    TOKEN,
    WITH_TOKEN,
    cookie_from,
    read_to_end,
    served,
    sign_in,
)


def statuses(prop, *cookies):
    return [prop.get("/api/state", headers=cookie).status for cookie in cookies]


def after_a_restart(tmp_path, prop, *cookies):
    with served(tmp_path, WITH_TOKEN, port=prop.port) as again:
        return statuses(again, *cookies)


def test_signing_out_ends_that_sign_in_and_its_sockets_for_good(tmp_path):
    with served(tmp_path, WITH_TOKEN) as prop:
        leaving, staying = sign_in(prop), sign_in(prop)
        tabs = [prop.socket(path, leaving) for path in ("/api/console", "/sim/live")]
        with prop.socket("/api/console", staying) as colleague:
            assert prop.post("/api/logout", headers=leaving).status == 200
            for tab in tabs:
                read_to_end(tab)
            prop.command("start")
            while b'"running"' not in (received := colleague.recv(65536)):
                assert received
        assert prop.post("/api/logout", headers=leaving).status == 200
        assert statuses(prop, leaving, staying) == [401, 200]
    assert after_a_restart(tmp_path, prop, leaving, staying) == [401, 200]
    assert staying["Cookie"].partition("=")[2] not in (tmp_path / "state" / sign_ins.FILE_NAME).read_text()


def test_scanning_the_code_again_is_the_same_sign_in(guarded_prop):
    cookie = sign_in(guarded_prop)
    assert cookie_from(guarded_prop.get(f"/console?token={TOKEN}", headers=BROWSER | cookie)) == cookie


def test_a_cookie_made_from_the_token_opens_nothing(guarded_prop):
    made = hmac.new(TOKEN.encode(), b"cube", "sha256").hexdigest()
    assert statuses(guarded_prop, {"Cookie": f"colocube-cube-{guarded_prop.port}={made}"}) == [401]


def test_stale_cookies_at_the_same_address_sign_nobody_out(guarded_prop):
    cookie = sign_in(guarded_prop)
    stale = [{"Cookie": f"colocube-cube-{guarded_prop.port}={n}"} for n in range(WRONG_TOKENS + 1)]
    assert statuses(guarded_prop, *stale, cookie)[-2:] == [401, 200]


def test_one_too_many_ends_the_longest_unused(guarded_prop, monkeypatch):
    monkeypatch.setattr(sign_ins, "MOST_SIGN_INS", 2)
    used, unused = sign_in(guarded_prop), sign_in(guarded_prop)
    statuses(guarded_prop, used)
    assert statuses(guarded_prop, sign_in(guarded_prop), used, unused) == [200, 200, 401]


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[]", b"{}", json.dumps({"sign_ins": [[]]}).encode()])
def test_a_damaged_file_signs_everyone_out(tmp_path, content):
    with served(tmp_path, WITH_TOKEN) as before:
        cookie = sign_in(before)
    (tmp_path / "state" / sign_ins.FILE_NAME).write_bytes(content)
    with served(tmp_path, WITH_TOKEN, port=before.port) as prop:
        assert statuses(prop, cookie, sign_in(prop)) == [401, 200]
        assert "sign in again" in prop.log[0]


@pytest.mark.parametrize(("cause", "status"), [(errno.ENOSPC, 200), (errno.EROFS, 202)])
def test_a_failing_disk_stops_neither_signing_in_nor_out(tmp_path, monkeypatch, cause, status):
    def fail(*_):
        raise OSError(cause, "No")

    with served(tmp_path, WITH_TOKEN) as prop:
        cookie = sign_in(prop)
        monkeypatch.setattr(sign_ins, "write_atomically", fail)
        if cause == errno.EROFS:
            monkeypatch.setattr(Path, "write_bytes", fail)
        assert prop.post("/api/logout", headers=cookie).status == status
        assert statuses(prop, cookie, sign_in(prop)) == [401, 200]
        assert "can't be saved" in prop.log[-1]
    if status == 200:
        assert after_a_restart(tmp_path, prop, cookie) == [401]
