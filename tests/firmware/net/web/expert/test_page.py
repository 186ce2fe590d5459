from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from colocube_engine import Color, Cube, judge
from colocube_engine.message import within_reach
from tests.firmware.net.web.serving import served

# B5 against M7, worked by hand from the rules: a wrong answer, then the right one.
ANSWERS = [("5", "3"), ("6", "4"), ("1", "10"), ("4", "10"), ("10", "8"), ("3", "4"), ("3", "2")]
WINNERS = {"en": ("They win", "We win"), "ja": ("相手の勝ち", "味方の勝ち")}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("expert"), 'preset = "convention"\n[web]\ntoken = "hush"') as server:
        yield server


@pytest.fixture
def page(browser):
    errors, paths = [], set()
    with browser.new_page(viewport={"width": 360, "height": 700}) as page:
        page.on("pageerror", lambda error: errors.append(error))
        page.on("websocket", lambda socket: errors.append(socket))
        page.on("request", lambda request: paths.add(urlsplit(request.url).path))
        yield page
    assert errors == []
    assert {path for path in paths if not path.endswith((".js", ".css", ".svg"))} <= {
        "/expert",
        "/expert/tables",
        "/expert/round",
    }


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "undefined" not in page.inner_text("body")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def check(page, theirs, ours):
    page.fill("[name=opponent]", theirs)
    page.fill("[name=player]", ours)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("lang", WINNERS)
def test_the_tutorial_goes_on_only_after_a_right_answer(server, page, lang):
    onward, feedback = page.locator(".tutorial button.primary"), page.locator(".tutorial .feedback")

    def answer(wrong, right, audit=False):
        button(page, wrong).click()
        expect(feedback).to_contain_text("✗")
        expect(onward).to_be_hidden()
        if audit:
            assert_usable(page)
        button(page, right).click()
        expect(feedback).to_contain_text("✓")
        assert "undefined" not in page.inner_text("body")
        page.keyboard.press("Enter")

    page.goto(f"{server.url}/expert?lang={lang}")
    onward.click()
    for index, pair in enumerate(ANSWERS):
        answer(*pair, audit=index == 0)
    answer(*WINNERS[lang])
    answer("FRONT", "BACK")
    answer(":21", ":20", audit=True)

    # The practice clock is entered again, with time in the test's hands.
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.locator(".tutorial > .row button").first.click()
    button(page, ":20").click()
    onward.click()
    page.clock.run_for(6000)
    button(page, "BACK").click()
    expect(feedback).to_contain_text("Y7")
    page.clock.run_for(7000)
    expect(page.get_by_role("timer")).to_have_text("04:20")
    answer("FRONT", "BACK")
    page.clock.resume()

    answer("FRONT", "BACK")
    answer(*reversed(WINNERS[lang]))
    assert_usable(page)
    page.locator(".tutorial a.primary").click()
    expect(page.locator("[name=opponent]")).to_be_visible()


def test_the_worksheet_marks_the_experts_sums(server, page):
    page.goto(f"{server.url}/expert#worksheet")
    page.get_by_label("Our value").fill("１０")
    page.get_by_label("Their value").fill("<i>4")
    check(page, "ｂ５", "m7")
    expect(page.locator(".result .feedback")).to_have_text(
        ["✓ Our value is 10.", "✗ Their value is 2, not <I>4."]
    )
    expect(page.locator(".verdict b")).to_have_text("We win")
    expect(page.locator(".presses dd")).to_have_text(["BACK :20", "BACK"])
    expect(page.locator(".tip .cube-chip")).to_have_text("M")
    assert_usable(page)

    page.select_option("[name=pile]", "R")
    expect(page.locator(".result")).to_be_empty()
    button(page, "Check").click()
    expect(page.locator(".verdict")).to_have_text("They win2 is favoured and 10 is not.")


def test_the_worksheet_keeps_notes_and_warns_of_strikes(server, page):
    page.goto(f"{server.url}/expert#worksheet")
    for theirs, ours in (("B5", "M7"), ("C8", "K7")):
        check(page, theirs, ours)
        button(page, "We played this: next round").click()
        expect(page.locator("[name=pile]")).to_have_value(ours[0])
    expect(page.locator(".notes > *")).to_have_text(["Us 2 : 0 them", "B5", "M7", "C8", "K7"])

    theirs = Cube.parse("G4")
    winner = next(c for c in sorted(within_reach(theirs)) if judge(c, theirs, Color.BLACK).winner == "player")
    for ours, warning in (
        (str(winner), "3 wins in a row"),
        ("B5", "has been played"),
        ("K4", "No press names"),
    ):
        check(page, "G4", ours)
        expect(page.locator(".result")).to_contain_text(warning)
    button(page, "New game").click()
    expect(page.locator(".notes")).to_have_text("Us 0 : 0 them")
    expect(page.locator("[name=pile]")).to_have_value("")


def test_the_worksheet_tells_a_typing_mistake_from_a_lost_prop(server, page):
    page.goto(f"{server.url}/expert?lang=ja#worksheet")
    check(page, "B5", "X9")
    expect(page.locator("[name=player]")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".result")).to_contain_text("1〜10")
    assert_usable(page)
    page.route("**/expert/round*", lambda route: route.abort())
    check(page, "B5", "M7")
    expect(page.locator(".result")).to_contain_text("Wi-Fi")


def test_the_tables_link_to_each_levels_manual_in_the_chosen_language(server, page):
    page.goto(f"{server.url}/expert#tables")
    page.get_by_role("link", name="日本語").click()
    expect(page.get_by_role("link", name="中級")).to_have_attribute("href", "/manual?lang=ja&level=middle")
    assert_usable(page)
