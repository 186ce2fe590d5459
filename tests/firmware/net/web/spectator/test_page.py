import json
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from colocube_engine import Cube
from colocube_firmware.common.words import worded
from colocube_firmware.model.commands import Reset, Solve, Start, Wake
from colocube_firmware.net.web.spectator.routes import message
from tests.firmware.dice.players import sit_down, wait_for_turn
from tests.firmware.harness import best_move, make_rig, solve
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.serving import served
from tests.firmware.net.web.spectator.test_routes import miss
from tests.sweeps import sampled

TABLE = 'preset = "convention"\n[web]\ntoken = "hush-hush"\n[prop]\nlevel = "full"\n'
DEAL = (Cube.parse("B5"), Cube.parse("C8"), Cube.parse("R3"))
OVERFLOWING = """[...document.querySelectorAll("html,main,#game,#best,bdi,#in-play,#last-round,#status")]
  .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
  .map((it) => it.id || it.tagName)"""
STYLED = """[...document.querySelectorAll("link[rel=stylesheet]")].every((link) => link.sheet)"""
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
    const range = new Range();
    range.setStart(texts.currentNode, word.index);
    range.setEnd(texts.currentNode, word.index + word[0].length);
    if (range.getClientRects().length > 1) broken.push(word[0]);
  }
  return broken;
}"""


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


def overflowing(page):
    """A kit's script brings its own styles, which may still be on their way."""
    return page.wait_for_function(f"() => {STYLED} && {OVERFLOWING}").json_value()


def assert_fit_for_a_tv(page):
    assert overflowing(page) == []
    assert "undefined" not in page.inner_text("body")
    assert violations(page) == []


def press(rig, half, second=None):
    if second is not None:
        rig.wait_for(second)
    rig.press(half)
    rig.advance(1)


@sampled(("lang", "middle"), [("en", "Middle"), ("ja", "中級")])
def test_it_follows_a_team_from_the_lobby_to_the_scoreboard(tmp_path, page, lang, middle):
    with served(tmp_path, f'{TABLE}language = "{lang}"\noffer = ["taster", "middle", "full"]') as server:
        rig = server.rig
        page.goto(f"{server.url}/spectator")
        expect(page.locator("#levels .card")).to_have_count(3)
        press(rig, "front")
        press(rig, "front")
        expect(page.locator("#levels [aria-current] h3")).to_have_text(middle)
        assert_fit_for_a_tv(page)

        rig.command(Start(level="middle", deal=DEAL))
        press(rig, "back", 20)
        expect(page.locator("#in-play .cube-chip")).to_have_text(["B5", "M7"])
        expect(page.locator("#clock svg")).to_have_accessible_name(rig.display())
        expect(page.locator(".side")).to_have_count(0)
        press(rig, "back")
        expect(page.locator(".side .value")).to_have_text(["2", "10"])
        expect(page.locator(".side.won dd")).to_have_text(
            ["3 − 7 = −4 → 4", "5 − 5 = 0 → 10", "4 × 10 = 40 → 10"]
        )
        expect(page.locator(".wins")).to_have_text(["0", "1"])

        press(rig, "front", 7)
        press(rig, "front")
        expect(page.locator(".strikes .on")).to_have_count(1)
        expect(page.locator(".story .strike")).to_be_visible()
        assert_fit_for_a_tv(page)
        press(rig, "back", 0)
        expect(page.locator(".story .strike")).to_contain_text("R3")

        solve(rig)
        expect(page.locator("#best .latest")).to_be_visible()
        expect(page.locator("#status .solved")).to_contain_text(page.inner_text("#best .latest b"))
        assert_fit_for_a_tv(page)


@pytest.mark.sweep
@pytest.mark.parametrize("lang", ["en", "es", "de", "ja"])
def test_every_modules_table_fits_with_its_words_whole(tmp_path, page, lang):
    def misfits():
        return overflowing(page) + (page.evaluate(BROKEN_WORDS) if lang != "ja" else [])

    with served(tmp_path, TABLE) as prop:
        rig, rng = prop.rig, Random(1)
        page.goto(f"{prop.url}/spectator?lang={lang}")
        for level in ("echo", "lookup", "signal", "decolored", "varicolored", "discolored", "full"):
            prop.command("start", level=level, seconds=3000)
            while not rig.snapshot.run.strikes:
                rig.advance(3)
                rig.press(rng.choice(("front", "back", "back")))
            expect(page.locator("#status:not(:has(.solved)) .strikes .on")).to_have_count(1)
            assert misfits() == [], level
            rig.advance(3)
            solve(rig)
            expect(page.locator("#status .solved")).to_be_visible()
            expect(page.locator("#last-round .side")).to_have_count(2 * (level in ("signal", "full")))
            assert misfits() == [], level
            prop.command("reset")
            expect(page.locator("#lobby")).to_be_visible()
            assert misfits() == []


def test_a_full_scoreboard_fits_and_names_stay_text(tmp_path, page):
    name = "<img src=x onerror=alert(1)>WWWWWWWWWWWW"
    with served(tmp_path, f'{TABLE}offer = ["taster", "middle", "full"]') as server:
        for level in ("taster", "middle", "full") * 6:
            server.rig.command(Start(level=level, seed=1))
            solve(server.rig)
        server.rig.command(Reset())
        assert server.rig.writer.flush()
        for number in range(1, 19):
            server.post(f"/api/runs/{number}/team", {"name": name}, token="hush-hush")
        page.goto(f"{server.url}/spectator?lang=ja")
        expect(page.locator("#best bdi").first).to_have_text(name)
        assert set(page.locator("#best bdi").all_inner_texts()) == {name}
        assert page.locator("#best ul").count() == 3
        expect(page.locator("h1")).to_have_text("色無しキューブ")
        assert_fit_for_a_tv(page)


def test_a_room_s_run_shows_sleep_a_lockout_and_lost_time_but_no_cube(tmp_path, page):
    room = """
        preset = "escape-room"
        prop = { sleeps = true, level = "lookup" }
        game = { strikes = "off", strike_time = "1:00", strike_lockout = "30s" }
        web = { spectator = true }
    """
    with served(tmp_path, room) as server:
        page.goto(f"{server.url}/spectator")
        expect(page.locator("#invitation h2")).to_have_text("The cube is asleep")
        server.rig.command(Wake())
        server.rig.advance(5)
        miss(server.rig)
        expect(page.locator("#status h2")).to_have_text("Buttons locked: 29 s")
        expect(page.locator(".strikes > *")).to_have_text(["Strikes", "1", "1:00 lost"])
        expect(page.locator("#footnote")).to_contain_text(
            "A dot on the clock is a strike.Strikes don’t end the run."
        )
        expect(page.locator(".cube-chip")).to_have_count(0)
        assert_fit_for_a_tv(page)
        server.rig.command(Solve())
        expect(page.locator("#status h2")).to_have_text("Solved!")


def test_a_team_that_thinks_too_long_is_warned_and_then_sees_a_result(tmp_path, page):
    with served(tmp_path, f'{TABLE}offer = ["signal", "taster"]') as server:
        page.goto(f"{server.url}/spectator")
        expect(page.locator("#best h3")).to_have_text(["Signal", "Taster (practice)"])
        server.rig.command(Start(level="signal"))
        best_move(server.rig)
        best_move(server.rig)
        expect(page.locator(".story .right")).to_be_visible()
        server.rig.advance(160)
        expect(page.locator("#status h2")).to_have_text("Still there? 19 s")
        expect(page.locator("#footnote")).to_contain_text("Press either button to keep playing")
        assert_fit_for_a_tv(page)
        server.rig.advance(25)
        expect(page.locator("#status h2")).to_have_text("Nobody pressed: run over")
        expect(page.locator("#footnote")).to_contain_text("Next team?")


def test_it_says_when_the_prop_is_gone_and_comes_back_by_itself(tmp_path, page):
    with served(tmp_path, TABLE) as server:
        server.rig.command(Start(deal=DEAL))
        page.goto(f"{server.url}/spectator")
        expect(page.locator("#in-play .cube-chip")).to_have_text("B5")
    expect(page.locator("#offline")).to_contain_text("No connection")
    with served(tmp_path, TABLE, port=server.port):
        expect(page.locator("#status h2")).to_have_text("Paused. Press to go on.")
        expect(page.locator("#offline")).to_be_hidden()


def test_a_dice_game_that_is_left_alone_is_warned_on_the_screen(tmp_path, page):
    with served(tmp_path, TABLE) as server:
        server.command("dice")
        sit_down(server.rig, "chicken-race")
        wait_for_turn(server.rig)
        server.rig.advance(160)
        page.goto(f"{server.url}/spectator")
        expect(page.locator("#dice")).to_contain_text("Still there?")
        assert_fit_for_a_tv(page)


def test_the_dice_tables_own_module_draws_in_place_of_the_card_table(tmp_path, page):
    module = (
        'import { language as lang } from "../common/gettext.js";'
        "export const render = (container, view) => container.replaceChildren(`${view.game} ${lang}`);"
    )
    with closing(make_rig(TABLE)) as rig:
        told = message(rig.snapshot._replace(activity="dice", told={"game": "poker"}), rig.now)
    page.route(
        "**/spectator/dice.js", lambda route: route.fulfill(body=module, content_type="text/javascript")
    )
    page.route_web_socket(
        "**/spectator/live*",
        lambda socket: socket.send(json.dumps({**worded(told, "ja"), "best": {}, "language": "ja"})),
    )
    with served(tmp_path, TABLE) as server:
        page.goto(f"{server.url}/spectator?lang=ja")
        expect(page.locator("main")).to_have_text("poker ja", use_inner_text=True)
