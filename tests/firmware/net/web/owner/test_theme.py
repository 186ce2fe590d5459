import json

import pytest

from colocube_firmware.store.logo import LARGEST_UPLOAD
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, served
from tests.firmware.store.test_logo import SVG, picture


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path, BOTH_TOKENS) as prop:
        yield prop


def put(prop, body, kind="image/png", token=OWNER):
    return prop.request("PUT", "/api/theme/logo", body, {"Content-Type": kind}, token)


def test_a_logo_reaches_the_open_pages_and_the_manual_until_it_is_removed(prop):
    assert "base64" not in prop.get("/manual").text
    assert put(prop, picture(), token=TOKEN).status == 403
    first = put(prop, picture(size=(300, 300))).json()["logo"]
    second = put(prop, picture("JPEG"), "image/jpeg").json()["logo"]
    assert first != second == prop.get("/theme").json()["logo"]
    logo = prop.get(second)
    assert (logo.headers["Content-Type"], logo.body[1:4]) == ("image/png", b"PNG")
    assert "base64" in prop.get("/manual").text
    for _ in range(2):
        assert prop.request("DELETE", "/api/theme/logo", token=OWNER).json()["logo"] is None
    assert "base64" not in prop.get("/manual").text


def test_a_refused_logo_leaves_the_old_one(prop):
    put(prop, picture())
    old = prop.get("/theme/logo.png").body
    endless = (bytes(1 << 20) for _ in range((LARGEST_UPLOAD >> 20) + 1))
    for body, status, reason in [
        (SVG, 400, "format"),
        (picture()[:-40], 400, "damaged"),
        (endless, 413, "bytes"),
    ]:
        answer = put(prop, body)
        assert (answer.status, answer.json()["reason"]) == (status, reason)
    assert prop.get("/theme/logo.png").body == old


def test_a_preview_shows_what_is_fine_names_what_is_not_and_saves_nothing(prop):
    draft = {
        "title": "国" * 60,
        "story": "😀" * 600,
        "success": "😀" * 80,
        "failure": "😀" * 80,
        "reveal": "OPEN",
    }
    sent = json.dumps(draft, ensure_ascii=False).encode()
    answer = prop.post("/api/theme/preview?lang=ja", sent, token=OWNER).json()
    assert list(answer["mistakes"]) == ["reveal"]
    assert answer["theme"]["story"] == draft["story"]
    assert draft["title"] in answer["manual"]
    assert prop.get("/theme").json()["title"] is None
    assert prop.post("/api/theme/preview", {"titel": "x"}, token=OWNER).status == 400


def test_the_previewed_idle_look_is_what_the_cube_then_shows(prop):
    look = {"idle_look": "orbit", "accent": "#0000ff"}
    frames = [frame["pixels"] for frame in prop.post("/api/theme/look", look, token=OWNER).json()["frames"]]
    assert prop.rig.snapshot.frame.picture.hex() not in frames
    prop.request("PATCH", "/api/settings", {"theme": look}, token=OWNER)
    prop.rig.advance(3)
    assert prop.rig.snapshot.frame.picture.hex() in frames
