from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from colocube_engine import Color, Cube, book_mark, judge, lookup_book, signal_book
from colocube_engine.message import within_reach
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.serving import served
from tests.sweeps import sampled

# B5 against M7, worked by hand from the rules: a wrong answer, then the right one.
ANSWERS = [("5", "3"), ("6", "4"), ("1", "10"), ("4", "10"), ("10", "8"), ("3", "4"), ("3", "2")]
WINNERS = {"en": ("They win", "We win"), "ja": ("相手の勝ち", "味方の勝ち")}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    toml = 'preset = "convention"\n[prop]\noffer = ["taster", "middle", "full"]\n[web]\ntoken = "hush"'
    with served(tmp_path_factory.mktemp("expert"), toml) as server:
        yield server


@pytest.fixture(
    scope="module", params=[pytest.param("true", marks=pytest.mark.sweep), "false"], ids=["public", "secret"]
)
def book_server(request, tmp_path_factory):
    book = f"[book]\nseed = 41\npublic = {request.param}"
    toml = f'preset = "convention"\n[prop]\noffer = ["lookup", "signal"]\n{book}'
    with served(tmp_path_factory.mktemp("book"), toml) as server:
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
        "/expert/check/uncolored",
        "/expert/check/signal",
        "/manual",
        "/theme",
        "/version",
        "/words/en.json",
        "/words/ja.json",
    }


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "undefined" not in page.inner_text("body")
    assert violations(page) == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def check(page, theirs, ours):
    page.fill("[name=opponent]", theirs)
    page.fill("[name=player]", ours)
    page.keyboard.press("Enter")


@sampled("lang", WINNERS)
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
    page.clock.pause_at(3600)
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
    check(page, "G4", str(winner))
    button(page, "We played this: next round").click()
    expect(page.locator(".news")).to_have_text("3 wins in a row: that was a strike. A new game begins.")
    expect(page.locator(".news")).to_be_in_viewport()
    expect(page.locator(".notes")).to_have_text("Us 0 : 0 them")
    expect(page.locator("[name=pile]")).to_have_value("")


def test_the_worksheet_tells_a_typing_mistake_from_a_lost_prop(server, page):
    page.goto(f"{server.url}/expert?lang=ja#worksheet")
    check(page, "B5", "X9")
    expect(page.locator("[name=player]")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).to_contain_text("1〜10")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert_usable(page)
    page.route("**/expert/check/*", lambda route: route.abort())
    check(page, "B5", "M7")
    expect(page.get_by_role("alert")).to_contain_text("Wi-Fi")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


@pytest.mark.sweep
def test_the_notes_outlast_the_manual_and_another_language(server, page):
    page.goto(f"{server.url}/expert#worksheet")
    page.get_by_role("link", name="Middle (practice)").click()
    expect(page.locator("#levels [aria-current]")).to_have_text("Middle (practice)")
    check(page, "B5", "M7")
    button(page, "We played this: next round").click()
    check(page, "C8", "K7")
    expect(page.locator(".verdict")).to_be_visible()
    page.get_by_role("link", name="Tables").click()
    page.get_by_role("link", name="日本語").click()
    expect(page.locator("main a:visible")).to_have_attribute("href", "/manual?lang=ja&level=middle")
    assert_usable(page)
    page.locator("main a:visible").click()
    page.wait_for_url("**/manual?*")
    page.go_back()
    page.get_by_role("link", name="計算シート", exact=True).click()
    expect(page.locator(".notes > *")).to_have_text(["味方 1 : 0 相手", "B5", "M7"])
    expect(page.locator("[name=pile]")).to_have_value("M")
    page.locator(".result button").click()
    expect(page.locator(".news")).to_contain_text("クリア")


def test_a_book_level_s_lesson_can_be_finished(book_server, page):
    public = book_server.rig.snapshot.config.book.public
    level, lang = ("lookup", "en") if public else ("signal", "ja")
    lesson = book_server.get("/expert/tables").json()["lessons"][level][level]["script"]["facts"]
    if level == "lookup":
        half = lesson["entries"][lesson["cube"]]["half"]
        answers = [half.upper()]
    else:
        ours, theirs = lesson["round"]["player"], lesson["round"]["opponent"]
        sums = [
            n for it in (ours, theirs) for n in (it["first"]["wrapped"], it["second"]["wrapped"], it["value"])
        ]
        won, key = ours["value"] > theirs["value"], lesson["half"].upper()
        answers = [key, f":{lesson['second']:02}", key, theirs["second"]["mine"], *sums]
        answers += [WINNERS[lang][won], "BACK" if won else "FRONT"]
    page.clock.install(time=0)
    page.goto(f"{book_server.url}/expert?lang={lang}&level={level}")
    onward = page.locator(".tutorial button.primary")
    onward.click()
    page.locator(".book button").first.click()
    expect(onward).to_be_hidden()
    assert (book_mark(41) in page.inner_text(".book caption")) == public
    assert_usable(page)
    page.clock.pause_at(3600)
    page.locator(".book button").nth(4).click()
    for answer in answers:
        onward.click()
        if page.get_by_role("timer").count():
            button(page, answer).click()
            expect(onward).to_be_hidden()
            page.clock.run_for(5000)
        button(page, str(answer)).click()
        assert "undefined" not in page.inner_text("body")
    onward.click()
    expect(page.locator(".tutorial a.primary")).to_be_visible()


def test_the_book_levels_worksheets_give_the_press_and_count_to_the_solve(book_server, page):
    public, b5 = book_server.rig.snapshot.config.book.public, Cube.parse("B5")
    half, digit = lookup_book(41)[b5]
    page.goto(f"{book_server.url}/expert#worksheet")
    for count in range(3):
        expect(page.locator(".notes")).to_have_text(f"{count} of 3 right in a row")
        if not public:
            page.select_option("[name=half]", half)
        page.fill("input", "ｂ５" if public else str(digit))
        button(page, "Check").click()
        expect(page.locator(".result")).to_contain_text(
            f"Press {half.upper()} once, while the countdown ends in {digit}"
        )
        page.locator(".result button").click()
    expect(page.locator(".news")).to_contain_text("solves it")

    page.get_by_role("link", name="Signal").click()
    page.get_by_label("Their cube").fill("B5")
    if not public:
        page.get_by_label("Our cube").fill("C7")
        button(page, "Check").click()
        expect(page.locator(".result")).to_contain_text("No code book answers B5 with C7")
        page.get_by_label("Our cube").fill(str(signal_book(41)[b5]))
    button(page, "Check").click()
    expect(page.locator(".side .cube-chip")).to_have_text([str(signal_book(41)[b5]), "B5"])
    assert_usable(page)
    page.locator(".result button").click()
    expect(page.locator(".notes")).to_have_text("1 of 2 right in a row")
