"""The players' pages suit old browsers, and every page says when it can't run or can't be had."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from colocube_firmware.net.web import files, server
from colocube_firmware.net.web.files import KITS, STATIC
from colocube_firmware.puzzle import manual
from tests.firmware.dice.players import sit_down, wait_for_turn
from tests.firmware.harness import best_move
from tests.firmware.net.web import old_browsers as old
from tests.firmware.net.web.serving import BROWSER, TOKEN, WITH_TOKEN, served

FIRST = STATIC / "common" / "browser.js"
ON_SCREEN = [
    *(path for folder in ("common", "expert", "spectator") for path in (STATIC / folder).iterdir()),
    *KITS.glob("*/static/*"),
    STATIC / "owner" / "login.html",
]
PRINTED = [*(Path(manual.__file__).parent / "templates").iterdir(), *KITS.glob("*/*.html")]
FLEX_GAPS = """[...document.querySelectorAll("body, body *")].filter((it) => {
  const { display, rowGap, columnGap } = getComputedStyle(it);
  return display.endsWith("flex") && (parseFloat(rowGap) || parseFloat(columnGap));
}).map((it) => it.outerHTML.slice(0, 60))"""
TABLE = 'preset = "convention"\n[prop]\noffer = ["lookup", "full"]\ndice = true\n[book]\npublic = true\n'


def faults(finder, paths, *suffixes):
    found = {str(path): finder(path.read_text("utf-8")) for path in paths if path.suffix in suffixes}
    assert found
    return {path: pieces for path, pieces in found.items() if pieces}


def test_the_players_scripts_are_es2019_and_call_nothing_newer():
    assert faults(old.newer_syntax, ON_SCREEN, ".js") == {}
    assert faults(old.newer_calls, set(ON_SCREEN) - {FIRST}, ".js") == {}
    assert old.newer_syntax(FIRST.read_text("utf-8"), old.AFTER_ES5) == []


def test_the_players_styles_need_nothing_newer():
    assert faults(old.newer_css, ON_SCREEN + PRINTED, ".css", ".html") == {}
    assert faults(old.flex_gaps, ON_SCREEN, ".css", ".html") == {}


def test_each_flex_gap_on_paper_has_a_margin_for_old_browsers():
    styles = "".join(path.read_text("utf-8") for path in PRINTED if path.suffix == ".css")
    margins = re.search(r"(?s)@supports not.*?\n}", styles)[0]
    selectors = [each for rule in old.flex_gaps(styles) for each in rule.split(", ")]
    assert [each for each in selectors if not re.search(rf"[ ,]{re.escape(each)}( >|::)", margins)] == []


def test_the_checks_find_what_they_are_for():
    scripts = ["a?.b", "a?.()", "a ?? b", "a ||= 1", "class A { b = 1 }", "class A { #b() {} }", "await a"]
    for script in [*scripts, "1_000", "1n", "/(?<=a)b/", "export * as a from 'a'"]:
        assert old.newer_syntax(script), script
    assert old.newer_calls("a.at(-1); Object.hasOwn(a, b)") == [".at(", "Object.hasOwn"]
    for style in [
        "a:is(b) {}",
        "a:not(b, c) {}",
        "a { inset: 0 }",
        "a { top: 1dvh }",
        "a { aspect-ratio: 1 }",
    ]:
        assert old.newer_css(style), style
    assert old.flex_gaps("a { display: flex; gap: 1em; }") == ["a"]


@pytest.fixture
def page(browser):
    """A browser without the newer calls. Playwright's own scripts keep theirs, in another world."""
    errors = []
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.add_init_script("".join(f"delete {name};" for name in (*old.MISSING, *old.SUPPLIED)))
        page.on("pageerror", lambda error: errors.append(error))
        page.errors = errors
        yield page


def assert_runs(page):
    assert (page.errors, page.evaluate(FLEX_GAPS), page.locator("#cannot-run").count()) == ([], [], 0)


@pytest.mark.sweep
def test_the_players_pages_run_without_the_newer_calls(tmp_path, page, monkeypatch):
    with served(tmp_path, TABLE + WITH_TOKEN) as prop:
        page.goto(f"{prop.url}/expert?level=lookup#worksheet")
        for typed, cube in {
            "blue 5": "B5",
            "青の１０": "B10",
            "7 Magenta": "M7",
            "赤（R）の3": "R3",
            "k 1": "K1",
        }.items():
            page.get_by_label("The cube on show").fill("")
            page.keyboard.type(typed)
            page.keyboard.press("Enter")
            expect(page.locator(".code .cube-chip")).to_have_text(cube)
        for typed in ("blue", "blue 11", "blue 1 0", "bl 5"):
            page.get_by_label("The cube on show").fill(typed)
            page.keyboard.press("Enter")
            expect(page.locator("#problem")).to_contain_text("“blue 5”")
        page.goto(f"{prop.url}/expert?level=full#worksheet")
        page.get_by_label("Their cube").fill("青5")
        page.get_by_label("Our cube").fill("magenta 7")
        page.keyboard.press("Enter")
        expect(page.locator(".verdict")).to_contain_text("We win")
        assert_runs(page)

        page.goto(f"{prop.url}/spectator")
        expect(page.locator("#levels .card")).to_have_count(3)
        prop.command("start", level="full")
        best_move(prop.rig)
        best_move(prop.rig)
        expect(page.locator(".side")).to_have_count(2)
        assert_runs(page)
        prop.command("reset")
        prop.command("dice")
        sit_down(prop.rig, "daifugo-joker")
        wait_for_turn(prop.rig)
        expect(page.locator(".dice-seats").first).to_contain_text("Joker")
        assert_runs(page)

        with page.expect_navigation():
            for module in (files, server):
                monkeypatch.setattr(module, "pages_version", lambda: "the next")
        expect(page.locator('script[data-version="the next"]')).to_have_count(1)

        page.goto(f"{prop.url}/console")
        assert_runs(page)
        page.get_by_label("password").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(page.locator("#cannot-run")).to_contain_text("too old")


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"body": "newer syntax", "content_type": "text/javascript"}, "古すぎ"),
        ({"status": 503}, "読み込めません"),
    ],
)
def test_a_page_whose_script_fails_says_so(tmp_path, page, answer, said):
    page.route("**/panels.js", lambda route: route.fulfill(**answer))
    with served(tmp_path, TABLE) as prop:
        page.goto(f"{prop.url}/spectator?lang=ja")
        expect(page.locator("#cannot-run")).to_contain_text(said)
        expect(page.locator("#cannot-run")).to_be_in_viewport()


def test_a_person_who_is_refused_gets_a_page_and_a_program_gets_json(tmp_path):
    with served(tmp_path, "[web]\nspectator = false") as prop:
        for path, headers, status, said in [
            ("/spectator", {}, 404, "Open the spectators&#x27; page to all"),
            ("/spectator", {"Accept-Language": "xx-YY, ja;q=0.8"}, 404, "オフ"),
            ("/console", {"Host": "cube.example"}, 403, "Other names for the prop"),
            ("/%3Cb%3E", {}, 404, "&lt;b&gt;"),
            ("/manual?level=none", {}, 400, "level"),
        ]:
            answer = prop.get(path, headers=BROWSER | headers)
            assert (answer.status, answer.headers.get_content_type()) == (status, "text/html")
            assert said in answer.text
            assert "error" in prop.get(path, headers=headers).json()
        assert "error" in prop.get("/api/nothing", headers=BROWSER).json()


def test_an_old_safari_may_open_the_props_own_sockets(open_prop):
    policy = open_prop.get("/spectator").headers["Content-Security-Policy"]
    assert policy.endswith("; connect-src 'self' ws://127.0.0.1:* wss://127.0.0.1:*")


def test_on_a_phone_the_code_book_has_its_colours_names_and_can_be_read(tmp_path, browser):
    smallest = """Math.min(...[...document.querySelectorAll("body *")]
      .filter((it) => it.offsetParent && [...it.childNodes].some((node) => node.data?.trim()))
      .map((it) => parseFloat(getComputedStyle(it).fontSize)))"""
    with served(tmp_path, TABLE) as prop, browser.new_page(viewport={"width": 320, "height": 640}) as page:
        for level in ("lookup", "signal", "varicolored"):
            page.goto(f"{prop.url}/manual?level={level}")
            expect(page.locator(".book .name, .subjects td").last).to_be_visible()
            assert page.evaluate(smallest) >= 11
            assert page.evaluate("document.documentElement.scrollWidth") == 320
