import pytest

from colocube_firmware.config import load_config
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, cookie_from, served

HOOKS = """
# the lights
[[webhooks]]
url = "http://127.0.0.1:9/lights-secret"
events = ["failed"]

# the door
[[webhooks]]
url = "http://127.0.0.1:9/door-secret"
headers = { X-Key = "key-secret" }
"""
FILE = f'# Room 2\n[game]\ntime = "10:00"  # short\n\n{BOTH_TOKENS}{HOOKS}'


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path, FILE) as prop:
        prop.file = tmp_path / "config.toml"
        yield prop


def patch(prop, changes, query="", headers=None):
    return prop.request("PATCH", f"/api/settings{query}", changes, headers, token=OWNER)


def settings(prop):
    return prop.get("/api/settings", token=OWNER).json()


def test_a_change_is_in_force_and_in_the_file_and_can_be_undone(prop):
    assert patch(prop, {"game": {"time": "20m"}}).json()["game"]["time"] == "20:00"
    assert prop.file.read_text() == FILE.replace("10:00", "20:00")
    assert prop.rig.snapshot.config == load_config(prop.file)
    assert prop.post("/api/settings/undo", token=OWNER).json()["game"]["time"] == "10:00"
    assert prop.file.read_text() == FILE
    assert prop.post("/api/settings/undo", token=OWNER).status == 409


def test_secrets_are_masked_and_all_that_was_read_can_be_sent_back(prop):
    answer = prop.get("/api/settings", token=OWNER)
    assert not any(secret in answer.text for secret in (OWNER, TOKEN, "-secret"))
    assert patch(prop, answer.json()).json() == answer.json()
    assert prop.file.read_text() == FILE


def test_masks_follow_their_entries(prop):
    lights, door = settings(prop)["webhooks"]
    was = prop.rig.snapshot.config.webhooks
    assert patch(prop, {"webhooks": [door, lights]}).status == 200
    assert prop.rig.snapshot.config.webhooks == was[::-1]
    assert patch(prop, {"webhooks": [lights]}).status == 200
    assert prop.rig.snapshot.config.webhooks == was[:1]
    assert "# the lights" in prop.file.read_text()
    assert patch(prop, {"webhooks": [door]}).json()["mistakes"][0]["key"] == "webhooks[1].url"


def test_every_mistake_is_listed_by_key_and_nothing_changes(prop):
    answer = patch(prop, {"game": {"time": "soon", "wins": 2, "tiem": 1}, "buttons": {"front": 2}})
    assert answer.status == 400
    assert {m["key"] for m in answer.json()["mistakes"]} == {"game.time", "game.tiem", "buttons.front"}
    assert prop.file.read_text() == FILE
    assert settings(prop)["game"]["wins"] == 3


def test_wiring_needs_confirming_and_waits_for_the_end_of_a_run(prop):
    change = {"lock": {"pin": 26}}
    assert patch(prop, change).json()["confirm"][0]["key"] == "lock.pin"
    prop.command("start")
    assert patch(prop, change, "?confirm=true").json()["reason"] == "playing"
    assert prop.file.read_text() == FILE
    prop.command("reset")
    assert patch(prop, change, "?confirm=true").json()["lock"]["pin"] == 26


@pytest.mark.parametrize("change", [{"web": {"owner_token": "another-one"}}, {"prop": {"id": "vault"}}])
def test_the_browser_that_makes_a_change_stays_signed_in(prop, change):
    cookie = cookie_from(prop.post("/api/login", {"token": OWNER}))
    assert prop.request("PATCH", "/api/settings", change, cookie).status == 409
    answer = prop.request("PATCH", "/api/settings?confirm=true", change, cookie)
    assert prop.get("/api/settings", headers=cookie_from(answer)).status == 200
