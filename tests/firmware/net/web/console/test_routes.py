"""What the console's page is fed, without a browser."""

import json
import re

import aiohttp
import pytest

from colocube_engine.book import book_mark
from colocube_firmware.model.commands import Hint, Reset
from colocube_firmware.model.faults import CODES
from colocube_firmware.net.web.files import STATIC
from colocube_firmware.store.columns import RESULTS
from tests.firmware.harness import eventually
from tests.firmware.net.web.console.driver import history, press_at, start, troubled_run
from tests.firmware.net.web.serving import served
from tests.patience import PATIENCE


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path) as prop:
        yield prop


async def first_message(prop):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{prop.url}/api/console") as feed:
        return await feed.receive_str(timeout=PATIENCE)


async def test_the_message_does_not_grow_with_the_run(prop):
    assert json.loads(await first_message(prop))["coach"] is None
    start(prop.rig)
    fresh = await first_message(prop)
    for _ in range(5):
        prop.rig.wait_for(59)
        for _ in range(14):
            prop.rig.press("back")  # ignored, from :59 down to :42
            prop.rig.advance(0.9)
    later = await first_message(prop)
    assert json.loads(later)["entries"] > 50
    assert len(later) < len(fresh) + 50 < 5000


async def test_only_the_hints_that_were_given_are_sent(prop):
    start(prop.rig)
    prop.rig.command(Hint())
    hints = json.loads(await first_message(prop))["coach"]["hints"]
    assert len(hints) == 1


async def test_the_message_has_the_books_mark_and_never_its_seed(tmp_path):
    with served(tmp_path, "[book]\nseed = 987654321") as prop:
        start(prop.rig, level="signal")
        message = await first_message(prop)
    assert json.loads(message)["settings"]["book"] == book_mark(987654321)
    assert "987654321" not in message


def test_a_past_run_has_the_timeline_that_it_had_live(prop):
    troubled_run(prop.rig)
    live = prop.get("/api/console/timeline?lang=ja").json()
    prop.rig.command(Reset())
    eventually(lambda: history(prop.rig).summary()["runs"])
    assert prop.get("/api/runs/1/timeline?lang=ja").json() == live
    assert "1秒遅れ：20秒なら勝っていました。" in json.dumps(live, ensure_ascii=False)


def test_the_timeline_goes_on_from_where_a_page_stopped(prop):
    start(prop.rig)
    length = prop.get("/api/console/timeline").json()["length"]
    press_at(prop.rig, "back", 20)
    items = prop.get(f"/api/console/timeline?since={length}").json()["items"]
    assert [item["text"] for item in items] == ["BACK at :20 names magenta 7."]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/api/console/timeline", 409, "no run"),
        ("/api/console/timeline?lang=fr", 400, "lang"),
        ("/api/console/timeline?since=-1", 400, "since"),
        ("/api/runs/7/timeline", 404, "no run 7"),
    ],
)
def test_a_refusal_names_its_cause(prop, path, status, cause):
    answer = prop.get(path)
    assert answer.status == status
    assert cause in answer.json()["error"]


def test_no_answer_goes_out_without_the_token(tmp_path):
    with served(tmp_path, '[web]\ntoken = "open-sesame"') as prop:
        start(prop.rig)
        paths = (
            "/console",
            "/api/console",
            "/api/console/timeline",
            "/api/console/odds",
            "/api/runs/1/timeline",
        )
        assert {prop.get(path).status for path in paths} == {401}


@pytest.mark.parametrize(
    ("script", "names"),
    [
        ("common/parts.js", [*CODES, "saved_lock"]),
        ("console/names.js", RESULTS),
    ],
)
def test_the_page_has_words_for_all_that_the_prop_names(script, names):
    assert set(names) <= set(re.findall(r"(\w+): (?:_|pgettext)\(", (STATIC / script).read_text()))
