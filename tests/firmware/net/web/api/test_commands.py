import re
import time
from pathlib import Path
from urllib.parse import quote

import pytest

from colocube_firmware.common import schema
from colocube_firmware.model.commands import COMMANDS
from colocube_firmware.model.events import TYPES
from colocube_firmware.net import link
from colocube_firmware.net.web.api import commands as api
from colocube_firmware.store.columns import COLUMNS
from tests.firmware.harness import solve, state
from tests.firmware.net.web.serving import TOKEN, served
from tests.patience import PATIENCE

DOC = (Path(__file__).parents[5] / "docs" / "http-api.md").read_text()
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
JSON = {"Content-Type": "application/json"}


def test_the_state_follows_the_prop(open_prop):
    assert open_prop.get("/api/state").json()["status"] == "idle"
    open_prop.rig.press("front")
    open_prop.rig.advance(61)
    assert open_prop.get("/api/state").json() == state(open_prop.rig)
    assert state(open_prop.rig)["status"] == "running"


@pytest.mark.parametrize(
    ("query", "body", "headers"),
    [
        ("?seconds=60", None, {}),
        ("?SECONDS=%2B60", None, JSON),
        ("", '{"seconds": 60}', JSON),
        ("", '\ufeff{"seconds": "60"}\r\n'.encode(), JSON),
        ("", "seconds=60", FORM),
        ("", '{"seconds": 60}', FORM),
    ],
)
def test_arguments_come_by_query_json_or_form(open_prop, query, body, headers):
    open_prop.command("start")
    answer = open_prop.post(f"/api/commands/Add_Time{query}", body, headers=headers)
    assert (answer.status, answer.json()["remaining"]) == (200, 960)


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "cause"),
    [
        ("add_time", None, {}, 400, "seconds: missing"),
        ("add_time?seconds=lots", None, {}, 400, '"lots" is not allowed'),
        ("add_time?secnds=1", None, {}, 400, 'Did you mean "seconds"'),
        ("add_time?seconds=1&seconds=2", None, {}, 400, "given twice"),
        ("add_time?seconds=1", '{"seconds": 2}', JSON, 400, "given twice"),
        ("add_time", '{"seconds": NaN}', JSON, 400, "not allowed"),
        ("add_time", '{"seconds": [1]}', JSON, 400, "not allowed"),
        ("add_time", '{"\\ud800": 1}', JSON, 400, "unknown key"),
        ("add_time", '{"seconds": ', JSON, 400, "not JSON"),
        ("add_time", "[" * 4000, JSON, 400, "not JSON"),
        ("add_time", "[60]", JSON, 400, "JSON object"),
        ("add_time", b"\xff\xfe", JSON, 400, "not UTF-8"),
        ("add_time", "x" * 5000, FORM, 413, "4096 bytes"),
        ("add_time", iter([b"x" * 5000]), FORM, 413, "4096 bytes"),
        ("add_time", "x", {"Content-Encoding": "gzip"}, 415, "uncompressed"),
        ("add_time", "x", {"Content-Type": "multipart/form-data"}, 415, "JSON"),
        ("strat", None, {}, 404, 'Did you mean "start"'),
        ("start", None, {}, 409, "under way"),
    ],
    ids=lambda value: str(value)[:24] if isinstance(value, str | int) else "-",
)
def test_a_bad_command_names_its_cause_and_changes_nothing(open_prop, path, body, headers, status, cause):
    before = open_prop.command("start")
    answer = open_prop.post(f"/api/commands/{path}", body, headers=headers)
    assert answer.status == status
    assert cause in answer.json()["error"]
    assert state(open_prop.rig) == before


def test_a_get_runs_no_command(open_prop):
    answer = open_prop.get("/api/commands/start")
    assert (answer.status, answer.headers["Allow"]) == (405, "POST")
    assert open_prop.rig.snapshot.status == "idle"


def test_a_command_that_is_not_known_to_be_stored_gives_202(open_prop, monkeypatch):
    monkeypatch.setattr(link, "DISK_SECONDS", 0.05)
    monkeypatch.setattr(open_prop.rig.loop._keeper, "commit", lambda waiting: None)
    answer = open_prop.post("/api/commands/start")
    assert (answer.status, answer.json()["status"]) == (202, "running")


def test_a_flood_of_commands_stops_only_its_own_address(tmp_path, monkeypatch):
    monkeypatch.setattr(api, "MOST_COMMANDS", 3)
    monkeypatch.setattr(api, "COMMAND_SECONDS", 600)
    with served(tmp_path) as prop:
        answers = [prop.post("/api/commands/mute") for _ in range(4)]
        assert [answer.status for answer in answers] == [200, 200, 200, 429]
        assert int(answers[-1].headers["Retry-After"]) > 0
        assert prop.post("/api/commands/unmute", source="127.0.0.2").status == 200


def test_status_is_one_word_for_anyone(guarded_prop):
    room = {"Origin": "https://room.example"}
    assert guarded_prop.get("/status").text == "not_triggered"
    guarded_prop.command("start")
    solve(guarded_prop.rig)
    answer = guarded_prop.get("/status", headers=room)
    assert (answer.text, answer.headers["Access-Control-Allow-Origin"]) == ("triggered", "*")
    assert guarded_prop.request("OPTIONS", "/status", headers=room).status == 204
    guarded_prop.command("reset")
    assert guarded_prop.get("/status").text == "not_triggered"


def test_a_hook_runs_a_command_for_any_origin(guarded_prop):
    answer = guarded_prop.get(f"/hook/start?token={quote(TOKEN)}", headers={"Origin": "https://room.example"})
    assert (answer.text, answer.headers["Access-Control-Allow-Origin"]) == ("ok", "*")
    assert guarded_prop.post(f"/hook/add_time?seconds=-60&token={TOKEN}&_=1734").text == "ok"
    assert state(guarded_prop.rig)["remaining"] == 840
    assert guarded_prop.get("/hook/start", token=TOKEN).status == 409


def test_a_hook_takes_neither_head_nor_the_cookie(guarded_prop):
    cookie = guarded_prop.post("/api/login", {"token": TOKEN}).headers["Set-Cookie"].partition(";")[0]
    assert guarded_prop.request("HEAD", "/hook/start", token=TOKEN).status == 405
    assert guarded_prop.get("/hook/start", headers={"Cookie": cookie}).status == 401
    assert guarded_prop.get("/hook/start?token=").status == 401
    assert guarded_prop.rig.snapshot.status == "idle"


def test_hooks_are_off_without_a_token(open_prop):
    answer = open_prop.get("/hook/start?token=")
    assert answer.status == 404
    assert "web.token" in answer.json()["error"]
    assert open_prop.rig.snapshot.status == "idle"


def test_a_command_that_arrives_after_its_time_is_not_carried_out(open_prop):
    def start(expires):
        return open_prop.post("/api/commands/start", headers={"Colocube-Expires": str(expires)}).status

    assert (start(time.monotonic() - 1), start("soon"), open_prop.rig.snapshot.status) == (408, 400, "idle")
    assert start(time.monotonic() + PATIENCE) == 200


def documented(heading):
    """The table under a heading: each name in the first column, with the second column."""
    section = DOC.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*?) \|(.*?)\|", section, re.MULTILINE)
    return {name: second for first, second in rows for name in re.findall(r"`(\w+)`", first)}


def test_the_docs_list_every_command_with_its_arguments():
    listed = {name: re.findall(r"`(\w+)`:", cell) for name, cell in documented("Commands").items()}
    assert listed == {name: list(schema.keys(command)) for name, command in COMMANDS.items()}


def test_the_docs_list_every_field_and_event(open_prop):
    assert documented("State").keys() == state(open_prop.rig).keys()
    assert documented("Events").keys() == set(TYPES.values())
    assert documented("Runs").keys() == {*COLUMNS, "problem"}
