"""The pages follow the module in play, and need nothing of a kit but its Python."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from colocube_engine.presses import CHANGEOVER
from colocube_firmware.kits import kit_of, lookup, uncolored
from colocube_firmware.kits.pages import Choice, Lesson, Pages, Step, Table
from colocube_firmware.model.commands import Start, TakeBack
from colocube_firmware.model.levels import LEVELS, MODULES
from colocube_firmware.net import web
from colocube_firmware.net.web.level_facts import level_facts
from colocube_firmware.net.web.spectator.routes import message
from tests.firmware.harness import best_move
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.serving import served
from tests.sweeps import sampled

TABLE = 'preset = "convention"\n[prop]\nlevel = "middle"\noffer = ["middle"]\n'


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


@pytest.fixture
def several(tmp_path, monkeypatch):
    modules = ("lookup", "signal", "uncolored")
    monkeypatch.setitem(LEVELS, "middle", LEVELS["middle"]._replace(modules=modules))
    with served(tmp_path, TABLE) as server:
        server.rig.command(Start(seed=1))
        yield server


@pytest.fixture
def give_pages(monkeypatch):
    def give(folder, pages):
        monkeypatch.setattr(folder, "KIT", folder.KIT._replace(pages=pages))
        kit_of.cache_clear()
        level_facts.cache_clear()

    yield give
    kit_of.cache_clear()
    level_facts.cache_clear()


def solve_module(rig):
    place = rig.snapshot.run.place
    while rig.snapshot.run.place == place:
        best_move(rig)


def on_tv(rig):
    return message(rig.snapshot, rig.now)["run"]


@sampled(
    ("path", "where", "lookups", "uncoloreds"),
    [
        ("/spectator", "#game", "Which button, and when?", "Discard pile"),
        ("/console", "#game", "Right in a row", "Played cubes"),
        ("/", ".guide", "Look this cube up", "Opponent's"),
    ],
)
def test_a_page_follows_the_module_in_play(several, page, path, where, lookups, uncoloreds):
    page.goto(several.url + path)
    shown = page.locator(where)
    expect(shown).to_contain_text("Module 1 of 3: Lookup")
    expect(shown).to_contain_text(lookups)
    solve_module(several.rig)
    expect(shown).to_contain_text("Module 2 of 3: Signal")
    solve_module(several.rig)
    several.rig.advance(CHANGEOVER)
    expect(shown).to_contain_text("Module 3 of 3: Uncolored Cube")
    expect(shown).to_contain_text(uncoloreds)
    expect(shown).not_to_contain_text(lookups)


def test_spectators_see_no_cube_before_the_prop_shows_it_and_no_press_of_another_module(several):
    rig = several.rig
    best_move(rig)
    best_move(rig)
    before = on_tv(rig)
    best_move(rig)
    assert (on_tv(rig)["changing"], on_tv(rig)["spots"][0]["cube"], on_tv(rig)["recap"]) == (True, None, None)
    rig.advance(CHANGEOVER)
    assert on_tv(rig)["spots"][0]["cube"] == str(rig.snapshot.run.cube)
    rig.command(TakeBack())
    assert on_tv(rig) == before


def test_the_expert_picks_among_the_modules_and_loads_only_that_one_s_scripts(several, page):
    paths = []
    page.on("request", lambda request: paths.append(request.url))
    page.goto(f"{several.url}/expert#worksheet")
    expect(page.locator("#modules a")).to_have_text(["Lookup", "Signal", "Uncolored Cube"])
    expect(page.locator("form h2")).to_have_text("Find the press")
    assert set(re.findall(r"/kits/(\w+)/", " ".join(paths))) == {"lookup", "parts"}
    page.locator("#modules a").last.click()
    expect(page.get_by_label("Top of the pile")).to_be_visible()
    assert violations(page) == []


@pytest.mark.sweep
def test_a_kit_without_pages_gets_them_all(tmp_path, page, give_pages):
    give_pages(uncolored, Pages())
    with served(tmp_path, TABLE) as server:
        rig = server.rig
        page.goto(f"{server.url}/expert")
        for _ in range(2):
            page.get_by_role("button", name="Next").click()
        expect(page.locator(".tutorial .led-cube")).to_be_visible()
        expect(page.locator(".choices button")).to_have_text(["FRONT", "BACK"])
        page.get_by_role("button", name="FRONT").click()
        expect(page.locator(".feedback")).to_contain_text("✗")
        page.get_by_role("button", name="BACK").click()
        expect(page.locator(".feedback")).to_contain_text("✓")
        assert violations(page) == []

        rig.command(Start(seed=1))
        page.goto(f"{server.url}/console")
        expect(page.locator("#fact-right")).to_have_text("0 of 2")
        expect(page.locator("#dial-card")).to_be_visible()
        best_move(rig)
        assert not rig.snapshot.run.game.timed
        expect(page.locator("#dial-card")).to_be_hidden()

        page.goto(f"{server.url}/spectator")
        expect(page.locator("#in-play .led-cube")).to_be_visible()
        rig.press("front")
        rig.advance(1)
        expect(page.locator(".story .strike")).to_have_text("Strike: the wrong press.")
        assert violations(page) == []


def test_a_lesson_of_data_alone_is_drawn(tmp_path, page, give_pages):
    table = Table("Sums", [["+", 1], [0, "<b>1"]])

    class Taught(Pages):
        def lesson(self, teaching):
            question = Step("Add", "0 + 1?", table=table, choices=[Choice("one", True, "Yes")])
            return Lesson([question], "Go on.", [table])

    give_pages(lookup, Taught())
    with served(tmp_path, TABLE.replace("middle", "lookup")) as server:
        page.goto(f"{server.url}/expert")
        expect(page.locator(".tutorial :is(th, td)")).to_have_text(["+", "1", "0", "<b>1"])
        page.get_by_role("button", name="one").click()
        page.get_by_role("button", name="Next").click()
        expect(page.locator(".tutorial")).to_contain_text("Go on.")
        page.get_by_role("link", name="Read the manual").click()
        expect(page.get_by_role("table")).to_contain_text("Sums")
        expect(page.locator("#tabs a")).to_have_text(["Learn", "Tables"])


def test_no_page_names_a_module_or_a_cause():
    names = {*MODULES, *(cause for module in MODULES for cause in kit_of(module).pages.causes)}
    files = [path for path in Path(web.__file__).parent.rglob("*") if path.suffix in (".py", ".js")]
    found = [(path.name, name) for path in files for name in names if json.dumps(name) in path.read_text()]
    assert found == []
