import json
import re
from contextlib import closing
from importlib.metadata import version
from urllib.parse import quote

import pytest

from colocube_firmware.common.words import say
from colocube_firmware.config import parse_config
from colocube_firmware.model.faults import CODES
from colocube_firmware.net.web.owner.support.advice import advice_for
from colocube_firmware.net.web.owner.support.secrets import Secrets
from colocube_firmware.prop.requests import Report
from colocube_firmware.service.log import Log
from tests.firmware.harness import best_move, do, eventually, make_rig
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, served
from tests.firmware.store.backups import members

PASSWORD = 'pä"ss\\word'
URL = "https://me:hunter2@hooks.example/services/T0K3N9/abcdefghijklmnopqrstuvwxyz?key=k3y-77x"
OPEN = f'[book]\nseed = 735102\n[theme]\nreveal = "4821"\nstory = "It is 4821."\n{BOTH_TOKENS}'
ROOM = f"""[mqtt]
host = "broker.example"
username = "prop"
password = {json.dumps(PASSWORD)}
[[webhooks]]
url = "{URL}"
body = '{{"pin": "s3same!"}}'
headers = {{ Authorization = "Bearer abc123xyz" }}
"""


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        (f"token={quote(TOKEN)}", "sesame"),
        (f"sent {OWNER.upper()}", "9921"),
        (f"refused {PASSWORD}", "word"),
        (f"failed: {ValueError(PASSWORD)!r}", "word"),
        (f"failed: {json.dumps(PASSWORD)}", "word"),
        (f'"{URL[:62]}..." is wrong', "abcdefg"),
        ("POST /services/T0K3N9 failed", "T0K3N9"),
        ("no hooks.example here", "hooks"),
        ("login hunter2", "hunter2"),
        ("key k3y-77x", "k3y"),
        ("bad key abc123xyz", "abc123"),
        ("pin s3same", "s3same"),
        ("Rules(book=735102)", "735102"),
        ("shows 4821.", "4821"),
    ],
)
def test_a_secret_is_masked_in_whatever_form_it_reached_a_line(line, secret):
    masked = Secrets([parse_config(OPEN + ROOM)]).masked(f"Before {line} after")
    assert re.fullmatch(r"Before .*\*{8}.* after", masked)
    assert secret not in masked


def test_what_is_no_secret_stays():
    line = "Run 48210 on broker.example: 0 strikes, Authorization refused."
    assert Secrets([parse_config(OPEN + ROOM), parse_config("")]).masked(line) == line


def test_the_zip_tells_what_is_wrong_and_holds_no_secret_past_or_present(tmp_path):
    with served(tmp_path, OPEN) as prop:
        prop.log.append(f"Leaked {TOKEN}, {OWNER}, 735102 and 4821.")
        prop.rig.post(Report("mqtt", f"The broker refused {TOKEN}.", 0))
        changed = prop.request("PATCH", "/api/settings", {"web": {"token": "its-successor"}}, token=OWNER)
        assert changed.status == 200
        (tmp_path / "config.toml").write_text(f'{OPEN}port = "misplaced-password"\n')
        assert prop.get("/api/support", token="its-successor").status == 403
        files = {
            name: data.decode() for name, data in members(prop.get("/api/support", token=OWNER).body).items()
        }
        page = "".join(prop.get(f"/api/support/{part}", token=OWNER).text for part in ("summary", "findings"))
    assert version("colocube") in files["version.txt"]
    assert re.search(
        "ok +Model +the virtual board\n.*\nFAIL +Config +The file has mistakes", files["findings.txt"]
    )
    assert "The broker refused ********." in files["faults.txt"]
    assert advice_for("mqtt") in files["faults.txt"]
    assert "Leaked ********, ********, ******** and ********." in files["log.txt"]
    assert 'story = "It is ********."' in files["settings.toml"]
    for secret in (TOKEN, OWNER, "its-successor", "735102", "4821", "misplaced-password"):
        assert secret not in page + "".join(files.values())


@pytest.mark.parametrize(("level", "told"), [("lookup", False), ("signal", False), ("full", True)])
def test_the_recent_log_has_no_cube_or_press_of_a_code_book_level(level, told):
    rig = make_rig('[game]\nstrikes = "off"\n')
    with closing(Log()) as log:
        rig.loop.listeners.append(log.listen)
        do(rig, "set_next", team="The Tanakas")
        do(rig, "start", level=level)
        for _ in range(2):
            best_move(rig)
        while not rig.snapshot.run.strikes:
            rig.press("front")
            rig.advance(1.3)
        do(rig, "reset")
        eventually(lambda: "Reset" in "".join(log.recent()))
        recent = "\n".join(log.recent())
    assert "Strike 1" in recent
    assert "Tanaka" not in recent
    assert bool(re.search(r"\b[A-Z]\d\b|(?i:front|back)", recent)) == told


@pytest.mark.parametrize(
    "part", [*CODES, "display", "saved_lock", "book", "clock", "web", "mqtt", "webhooks"]
)
def test_each_fault_has_advice_of_its_own_in_both_languages(part):
    advice = advice_for(part)
    assert advice != advice_for("anything else")
    assert (advice.isascii(), say(advice, "ja").isascii()) == (True, False)
