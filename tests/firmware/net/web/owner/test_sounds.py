import errno

import pytest
from playwright.sync_api import expect

from colocube_firmware.net.web.owner import sounds
from colocube_firmware.prop.requests import Report
from colocube_firmware.render.sounds import LARGEST_UPLOAD, SHIPPED
from tests.firmware.harness import eventually
from tests.firmware.net.web.owner.test_backups_page import phone
from tests.firmware.net.web.pages import in_no_time
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, served
from tests.firmware.render.sounds.samples import HERE, level_at, pcm, tone

SPEAKER = "[sound]\nspeaker = true\n"


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path, SPEAKER) as prop:
        yield prop


def last_cue(prop):
    return prop.rig.snapshot.frame.cues[-1][1]


def test_an_upload_is_kept_under_our_name_until_it_is_removed(prop, tmp_path):
    assert prop.request("PUT", "/api/sounds/solved", tone()).json()["sounds"][5] == {
        "name": "solved",
        "own": True,
        "seconds": 0.5,
        "longest": 30,
    }
    assert [file.name for file in (tmp_path / "state" / "theme").iterdir()] == ["sound-solved.wav"]
    backup = prop.get("/api/backup").body
    for _ in range(2):
        assert prop.request("DELETE", "/api/sounds/solved").status == 200
        assert prop.get("/api/sounds/solved").body == (SHIPPED / "solved.wav").read_bytes()
    assert prop.post("/api/restore", backup, headers={"Content-Type": "application/zip"}).status == 200
    assert prop.get("/api/sounds/solved").body == tone()


def test_a_refused_upload_leaves_the_old_sound(prop, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    prop.request("PUT", "/api/sounds/press", tone())
    for body, headers, status, words in (
        (b"<svg/>", {}, 400, "not a WAV, MP3 or OGG"),
        (tone(seconds=3, rate=8000), {}, 400, "2 seconds at most"),
        (None, {"Content-Length": str(LARGEST_UPLOAD + 1)}, 413, "96 MiB at most"),
        (iter([bytes(LARGEST_UPLOAD), b"."]), {}, 413, "96 MiB at most"),
    ):
        answer = prop.request("PUT", "/api/sounds/press", body, headers)
        assert (answer.status, words in answer.json()["error"]) == (status, True)
    monkeypatch.setattr(sounds, "write_atomically", full)
    assert "No space left" in prop.request("PUT", "/api/sounds/press", tone(880)).json()["error"]
    assert prop.get("/api/sounds/press").body == tone()
    assert prop.request("PUT", "/api/sounds/tick", tone()).status == 404


def test_only_the_owner_changes_sounds(tmp_path):
    with served(tmp_path, BOTH_TOKENS) as prop:
        answers = [prop.request("DELETE", "/api/sounds/press", token=token) for token in (None, TOKEN, OWNER)]
        assert [answer.status for answer in answers] == [401, 403, 200]


def test_a_try_is_heard_or_says_why_not(prop):
    def refusal():
        return prop.post("/api/sounds/strike/try").json().get("reason")

    assert (refusal(), last_cue(prop)) == (None, "strike")
    prop.post("/api/sounds/stop")
    assert last_cue(prop) is None
    prop.command("start")
    assert refusal() == "playing"
    prop.command("mute")
    assert refusal() == "muted"
    prop.rig.post(Report("speaker", "It is gone.", 0))
    eventually(lambda: refusal() == "missing")
    prop.request("PATCH", "/api/settings", {"sound": {"speaker": False}})
    assert refusal() == "off"


def test_an_owner_sets_the_sounds_up_on_a_phone(browser, tmp_path):
    with served(tmp_path) as prop, phone(browser, f"{prop.url}/owner#theme") as page:
        card, row = page.locator(".sounds"), page.locator("[data-sound=loop]")

        def tap(name):
            row.get_by_role("button", name=name).click()

        def upload(data):
            row.locator("input").set_input_files({"name": "a.mp3", "mimeType": "audio/mpeg", "buffer": data})

        tap("Try on the prop")
        expect(row).to_contain_text("The speaker is off")
        card.get_by_label("Use a speaker").check()
        card.get_by_label("Volume").fill("35")
        eventually(lambda: page.wait_for_timeout(10) or prop.rig.snapshot.frame.cues)
        assert "volume = 35" in (tmp_path / "config.toml").read_text()
        with in_no_time(page):
            tap("Try on the prop")
            eventually(lambda: page.wait_for_timeout(10) or last_cue(prop) == "loop")
            tap("Stop")
        eventually(lambda: page.wait_for_timeout(10) or last_cue(prop) is None)

        upload((HERE / "tone.mp3").read_bytes())
        expect(row).to_contain_text("It lasts 0.5 seconds")
        upload(b"words")
        expect(row).to_contain_text("can open this file as a sound")
        upload((HERE / "tone.opus").read_bytes())  # which only the browser can decode
        expect(row).to_contain_text("Your sound is saved")
        assert level_at(pcm(prop.get("/api/sounds/loop").body), 440) == pytest.approx(0.5, abs=0.05)
        with page.expect_response("**/api/sounds/loop?*"):
            tap("Hear it here")
        expect(row.get_by_role("button", name="Hear it here")).to_be_visible()
        expect(row.get_by_role("status", include_hidden=True)).to_be_empty()
        tap("Use the built-in one")
        expect(row).to_contain_text("This is the built-in sound")
