import logging
import socket
from urllib.parse import quote

import pytest
import segno

from colocube_firmware.net.web.access import WRONG_TOKENS
from colocube_firmware.prop.snapshot import Snapshot
from tests.firmware.net.web.serving import (
    BROWSER,
    TOKEN,
    UPGRADE,
    WITH_TOKEN,
    cookie_from,
    read_to_end,
    served,
    sign_in,
)

PROTECTED = [
    "GET /", "GET /console", "GET /api/console", "GET /api/state", "GET /api/qr.svg", "GET /api/runs",
    "GET /api/runs/summary", "GET /api/runs.csv", "GET /api/runs/1/replay", "GET /api/scoreboard",
    "GET /sim/live", "POST /api/commands/start", "POST /api/runs/1/team", "POST /api/runs/1/remove",
    "POST /api/runs/1/restore", "POST /sim/press/front",
]  # fmt: skip


def test_every_route_of_the_game_master_needs_the_token(guarded_prop):
    for route in PROTECTED:
        for token in (None, "wrong"):
            answer = guarded_prop.request(*route.split(), token=token)
            assert (route, answer.status) == (route, 401)
            assert "token" in answer.json()["error"]
    assert guarded_prop.get("/sim/live", headers=UPGRADE).status == 401
    assert guarded_prop.rig.snapshot.status == "idle"


def test_the_token_travels_three_ways(guarded_prop):
    assert guarded_prop.get("/api/state", token=TOKEN).status == 200
    assert guarded_prop.get(f"/api/state?token={quote(TOKEN)}", headers=BROWSER).status == 200
    assert guarded_prop.get("/api/state", headers=sign_in(guarded_prop)).status == 200


@pytest.mark.parametrize("token", [TOKEN[:-1], TOKEN + "x", TOKEN.upper(), "", "鍵", "\ud800"], ids=ascii)
def test_a_near_miss_does_not_sign_in(guarded_prop, token):
    answer = guarded_prop.post("/api/login", {"token": token})
    assert (answer.status, answer.headers["Set-Cookie"]) == (401, None)


def test_the_cookie_is_hidden_from_scripts_and_is_not_the_token(guarded_prop):
    cookie = guarded_prop.post("/api/login", {"token": TOKEN}).headers["Set-Cookie"]
    assert cookie.startswith(f"colocube-cube-{guarded_prop.port}=")
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert TOKEN not in cookie
    assert "Max-Age=0" in guarded_prop.post("/api/logout").headers["Set-Cookie"]


def test_the_cookie_outlives_a_restart_but_not_the_token(tmp_path):
    with served(tmp_path, WITH_TOKEN) as prop:
        cookie, port = sign_in(prop), prop.port
    with served(tmp_path, WITH_TOKEN, port=port) as prop:
        assert prop.get("/api/state", headers=cookie).status == 200
    with served(tmp_path, '[web]\ntoken = "another-token-altogether"', port=port) as prop:
        assert {prop.get("/api/state", headers=cookie).status for _ in range(2 * WRONG_TOKENS)} == {401}
        assert prop.get("/api/state", headers=cookie, token="another-token-altogether").status == 200


def test_a_page_opened_with_the_token_drops_it_from_the_address(guarded_prop):
    answer = guarded_prop.get(f"/?lang=ja&token={quote(TOKEN)}", headers=BROWSER)
    assert (answer.status, answer.headers["Location"]) == (303, "/?lang=ja")
    assert guarded_prop.get("/", headers=BROWSER | cookie_from(answer)).status == 200


def test_a_page_without_the_token_is_the_login_form(guarded_prop):
    answer = guarded_prop.get("/?token=wrong", headers=BROWSER)
    assert (answer.status, answer.headers["Set-Cookie"]) == (401, None)
    assert 'type="password"' in answer.text


def test_guessing_locks_out_only_the_guesser(guarded_prop):
    cookie = sign_in(guarded_prop)
    statuses = [guarded_prop.get("/api/state", token=f"guess{n}").status for n in range(WRONG_TOKENS + 1)]
    assert statuses == [401] * WRONG_TOKENS + [429]
    # Even the right one, or the limit would still tell right from wrong.
    assert guarded_prop.get("/api/state", token=TOKEN).status == 429
    assert guarded_prop.get("/hook/start", token=TOKEN).status == 429
    assert guarded_prop.post("/api/login", {"token": TOKEN}).status == 429
    assert guarded_prop.get("/api/state", token=TOKEN, source="127.0.0.2").status == 200
    assert guarded_prop.get("/api/state", headers=cookie).status == 200


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", ""])
def test_another_origin_is_refused(open_prop, origin):
    for answer in (
        open_prop.post("/api/commands/start", headers={"Origin": origin}),
        open_prop.get("/sim/live", headers={"Origin": origin, **UPGRADE}),
    ):
        assert (answer.status, answer.headers["Access-Control-Allow-Origin"]) == (403, None)
    assert open_prop.post("/api/commands/start", headers={"Origin": open_prop.url}).status == 200


def test_only_the_props_own_names_are_answered(tmp_path):
    machine = socket.gethostname().partition(".")[0]
    with served(tmp_path, '[web]\nnames = ["cube.example"]') as prop:

        def answer(host):
            return prop.get("/api/state", headers={"Host": host, "Origin": f"http://{host}"})

        for host in ("localhost:80", "[::1]:8080", "192.0.2.7", f"{machine}.local", "CUBE.example.:8080"):
            assert (host, answer(host).status) == (host, 200)
        for host in ("rebound.example", "localhost.rebound.example", "127.0.0.1.rebound.example"):
            assert answer(host).status == 403
            assert answer(host).json()["key"] == "web.names"
        for host in ("[::1", "localhost:port", "localhost:99999"):
            assert (host, answer(host).status) == (host, 400)


def test_the_token_is_never_logged(guarded_prop, caplog, capfd, monkeypatch):
    caplog.set_level(logging.DEBUG)
    guarded_prop.get(f"/api/state?token={TOKEN}")
    read_to_end(guarded_prop.connect(f"GET /hook/start?token={TOKEN} HTTP/one\r\n\r\n".encode()))
    read_to_end(guarded_prop.connect(f"GET / HTTP/1.1\r\nAuthorization Bearer {TOKEN}\r\n\r\n".encode()))
    monkeypatch.setattr(Snapshot, "json", lambda *_: int(TOKEN))
    assert guarded_prop.get("/api/state", token=TOKEN).status == 500
    assert "ValueError" in guarded_prop.log[-1]
    assert "sesame" not in "".join([*guarded_prop.log, caplog.text, *capfd.readouterr()])


def test_the_qr_code_signs_a_second_phone_in(guarded_prop, monkeypatch):
    encoded, make_qr = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda text, **how: encoded.append(text) or make_qr(text, **how))
    answer = guarded_prop.get("/api/qr.svg", token=TOKEN)
    assert (answer.headers["Content-Type"], answer.headers["Cache-Control"]) == ("image/svg+xml", "no-store")
    opened = guarded_prop.get(encoded[0].removeprefix(guarded_prop.url), headers=BROWSER)
    assert opened.headers["Location"] == "/console"
    assert guarded_prop.get("/api/state", headers=cookie_from(opened)).status == 200


def test_a_page_gets_its_words_without_the_token(guarded_prop):
    english, japanese = (guarded_prop.get(f"/words/{code}.json").json() for code in ("en", "ja"))
    assert (english["plural"][:3], english["messages"]) == ([1, 0, 1], {})
    assert (set(japanese["plural"]), japanese["languages"]["ja"]) == ({0}, "日本語")
    assert "typed commands\x04help" not in japanese["messages"]
    known = {"If-None-Match": guarded_prop.get("/words/ja.json").headers["ETag"]}
    assert [guarded_prop.get(f"/words/{code}.json", headers=known).status for code in ("en", "ja")] == [
        200,
        304,
    ]
    assert guarded_prop.get("/words/xx.json").status == 404
