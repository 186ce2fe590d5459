import socket

import pytest

from colocube_firmware.config import parse_config
from colocube_firmware.prop.settings import Reconfigure
from tests.firmware.harness import eventually
from tests.firmware.net.web.serving import (
    BOTH_TOKENS,
    BROWSER,
    OWNER,
    TOKEN,
    WITH_TOKEN,
    cookie_from,
    served,
    sign_in,
)
from tests.ports import free_port


def test_only_the_owners_token_opens_the_pages_and_never_from_the_address(tmp_path):
    with served(tmp_path, BOTH_TOKENS) as prop:
        owner = cookie_from(prop.post("/api/login", {"token": OWNER}))
        ways = [
            {},
            {"token": "wrong"},
            {"token": TOKEN},
            {"headers": sign_in(prop)},
            {"token": OWNER},
            {"headers": owner},
        ]
        assert [prop.get("/owner", **way).status for way in ways] == [401, 401, 403, 403, 200, 200]
        assert [prop.get("/api/state", **way).status for way in ways] == [401, 401, 200, 200, 200, 200]
        for path in ("/owner", "/api/settings", "/api/backup", "/api/state", "/hook/solve"):
            assert prop.get(f"{path}?token={OWNER}").status == 401
        assert "Owner's password" in prop.get("/owner", headers=BROWSER | sign_in(prop)).text
        assert prop.get("/owner", token=OWNER, headers={"Origin": "http://other.example"}).status == 403
        prop.post("/api/logout", headers=owner)
        assert prop.get("/owner", headers=owner).status == 401


def test_guessing_the_owners_token_is_limited(tmp_path):
    with served(tmp_path, BOTH_TOKENS) as prop:
        assert [prop.get("/owner", token=f"guess{n}").status for n in range(11)] == [401] * 10 + [429]


@pytest.mark.parametrize(
    ("toml", "sim", "status"), [("", True, 200), ("", False, 404), (WITH_TOKEN, True, 404)]
)
def test_without_an_owners_token_only_a_simulator_with_no_token_shows_them(tmp_path, toml, sim, status):
    with served(tmp_path, toml, sim) as prop:
        assert prop.get("/owner", token=TOKEN if toml else None).status == status


def test_a_browser_is_told_how_to_turn_the_pages_on(tmp_path):
    with served(tmp_path, "", sim=False) as prop:
        answer = prop.get("/owner", headers=BROWSER)
        assert (answer.status, answer.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
        assert "colocube-reset.txt" in answer.text


def test_the_server_moves_with_its_settings_and_stays_put_if_it_cannot(tmp_path):
    with (
        served(tmp_path, "[web]\nport = 0", sim=False, port=None) as prop,
        socket.create_server(("127.0.0.1", port := free_port())) as taken,
    ):
        assert prop.get("/spectator").status == 404
        prop.rig.command(Reconfigure(parse_config(f"[web]\nport = {port}\nspectator = true")))
        eventually(lambda: "web" in prop.rig.snapshot.faults)
        assert prop.get("/spectator").status == 200
        taken.close()
        eventually(lambda: "web" not in prop.rig.snapshot.faults)
        prop.url = f"http://127.0.0.1:{port}"
        assert prop.get("/spectator").status == 200
