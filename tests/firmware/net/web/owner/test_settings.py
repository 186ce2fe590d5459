import errno
from concurrent.futures import ThreadPoolExecutor

import pytest

from colocube_firmware.config import last_good, load_config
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


def test_an_edit_by_hand_or_in_another_tab_is_not_overwritten(prop):
    seen = {"If-Match": prop.get("/api/settings", token=OWNER).headers["ETag"]}
    prop.file.write_text(by_hand := FILE.replace("10:00", "12:00"))
    assert patch(prop, {"game": {"wins": 2}}, headers=seen).json()["reason"] == "changed"
    assert patch(prop, settings(prop)).json()["confirm"][0]["key"] == "game.time"
    assert prop.get("/api/settings/form", token=OWNER).json()["waiting"] == ["game.time"]
    assert prop.file.read_text() == by_hand
    assert patch(prop, {"game": {"wins": 2}}).json()["game"]["time"] == "12:00"
    prop.file.write_text(prop.file.read_text() + "# later\n")
    assert prop.post("/api/settings/undo", token=OWNER).status == 409


@pytest.mark.parametrize(
    "change", [{"book": {"seed": 41}}, {"book": {"public": True}}, {"preset": "convention"}]
)
def test_the_book_neither_changes_nor_becomes_public_during_a_run(prop, change):
    prop.command("start", level="lookup")
    assert patch(prop, change, "?confirm=true").json()["reason"] == "playing"
    prop.command("reset")
    assert patch(prop, change, "?confirm=true").status == 200


@pytest.mark.parametrize("seed", [0, None])
def test_a_prop_with_its_own_book_cannot_go_back_to_the_sample(prop, seed):
    patch(prop, {"book": {"seed": 41}}, "?confirm=true")
    assert patch(prop, {"book": {"seed": seed}}, "?confirm=true").json()["mistakes"][0]["key"] == "book.seed"


def test_a_file_that_is_emptied_while_the_prop_runs_is_not_built_on(prop):
    last_good.keep_if_good(prop.file.parent / "state", prop.file)
    prop.file.write_text("")
    assert patch(prop, {"game": {"wins": 2}}, "?confirm=true").status == 400
    form = prop.get("/api/settings/form", token=OWNER).json()
    assert (form["mistakes"][0]["message"], form["last_good"]) == ("The file is empty.", True)
    assert prop.post("/api/settings/last-good?confirm=true", token=OWNER).status == 200
    assert prop.file.read_text() == FILE


def test_changes_that_come_at_once_are_all_made(prop):
    changes = [{level: {"time": "7:00"}} for level in ("game", "taster", "middle", "lookup", "signal")]
    with ThreadPoolExecutor(len(changes)) as pool:
        assert set(pool.map(lambda change: patch(prop, change).status, changes)) == {200}
    assert prop.file.read_text().count('"07:00"') == len(changes)


def test_a_run_keeps_the_rules_that_it_began_with(prop):
    prop.command("start")
    assert patch(prop, {"game": {"time": "20:00", "strikes": 5}, "cube": {"brightness": 20}}).status == 200
    assert prop.command("pause")["max_strikes"] == 3
    prop.command("reset")
    assert prop.command("start")["max_strikes"] == 5


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace"])
def test_a_disk_that_fails_changes_nothing(prop, monkeypatch, step):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(step, full)
    assert patch(prop, {"game": {"wins": 2}}).json()["reason"] == "unwritable"
    assert (prop.file.read_text(), settings(prop)["game"]["wins"]) == (FILE, 3)
    assert not list(prop.file.parent.glob(".*"))


def test_a_staff_password_alone_would_shut_the_simulators_pages_and_says_the_way_round(tmp_path):
    with served(tmp_path) as prop:
        [risk] = prop.request("PATCH", "/api/settings", {"web": {"token": "for-staff"}}).json()["confirm"]
    assert "set an owner's password too" in risk["en"]


def test_what_could_lock_the_owner_out_or_void_the_books_needs_confirming(prop):
    def warnings(part, **keys):
        found = patch(prop, {part: keys}).json()["confirm"]
        assert {risk["key"] for risk in found} == {f"{part}.{name}" for name in keys}
        return " ".join(risk["en"] for risk in found)

    assert "pages off" in warnings("web", enabled=False)
    assert "pages off" in warnings("web", owner_token=None)
    assert "Another program" in warnings("web", port=prop.port)
    assert "not an address of this Pi" in warnings("web", host="192.0.2.1")
    assert "Print them again" in warnings("book", seed=41)
    assert "every answer" in warnings("book", public=True)
    assert [risk["key"] for risk in patch(prop, {"preset": "convention"}).json()["confirm"]] == [
        "book.public"
    ]
    assert "deleted for good" in warnings("prop", history=10)
    assert patch(prop, {"web": {"names": ["cube.lan"], "host": "127.0.0.1"}}).status == 200
    assert "stops answering" in warnings("web", names=[])


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("[]", 400), ("{", 400), ('{"theme": {"title": "\\ud800"}}', 400), ('{"game": 3}', 400),
        ('{"webhooks": [3]}', 400), ('{"game": {"time": {"a": null}}}', 400), ('{"nope": null}', 400),
        ('{"web": {"token": {"a": 1}}}', 400), ("[" * 100_000, 400), (" " * 140_000, 413),
    ],
    ids=range(10),
)  # fmt: skip
def test_bad_bodies_are_refused(prop, body, status):
    assert (patch(prop, body).status, prop.file.read_text()) == (status, FILE)


def test_a_new_password_needs_eight_characters_but_a_stored_short_one_still_works(tmp_path):
    with served(tmp_path, f'[web]\ntoken = "1"\nowner_token = "{OWNER}"\n') as prop:
        assert patch(prop, {"game": {"time": "20m"}}).status == 200
        for name in ("token", "owner_token"):
            [mistake] = patch(prop, {"web": {name: "1234567"}}, "?confirm=true").json()["mistakes"]
            assert (mistake["key"], "8 to 128" in mistake["message"]) == (f"web.{name}", True)
        assert patch(prop, {"web": {"token": "12345678"}}).status == 200
        assert prop.post("/api/settings/undo", token=OWNER).status == 200
        assert prop.get("/api/state", token="1").status == 200


def test_undoing_warns_that_the_earlier_password_and_book_come_back(prop):
    changes = {"web": {"owner_token": "the-newer-one"}, "book": {"seed": 41}}
    assert patch(prop, changes, "?confirm=true").status == 200
    password, book = prop.post("/api/settings/undo", token="the-newer-one").json()["confirm"]
    assert password["en"].startswith("The earlier password comes back")
    assert book["en"].startswith("The earlier code book comes back")


def test_the_odds_are_for_modules_that_are_not_saved(prop):
    def odds(level, modules):
        sent = {"level": level, "changes": {"bomb": {"modules": modules}}}
        return prop.post("/api/settings/odds", sent, token=OWNER)

    assert odds("bomb", ["lookup"]).json()["median"] < odds("bomb", ["lookup"] * 7).json()["median"] / 5
    assert [odds(*bad).status for bad in (("bomb", []), ("bomb", ["lookup"] * 8), ([], ["echo"]))] == [
        400
    ] * 3
    assert prop.file.read_text() == FILE
