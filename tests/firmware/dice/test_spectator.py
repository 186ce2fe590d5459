"""The dice table on the spectator page, in real Chromium."""

import re
from contextlib import contextmanager
from itertools import product

import pytest
from playwright.sync_api import expect

from colocube_engine.dice import GAMES
from colocube_firmware.common.words import worded
from colocube_firmware.dice import lessons
from colocube_firmware.dice.sitting import Sitting
from colocube_firmware.dice.views import table_view
from colocube_firmware.model.commands import Dice, Reset
from tests.firmware.dice.players import at_table, first_game, pick, sit_down, tap, wait_for_turn, wait_until
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.serving import served
from tests.sweeps import sampled

TV = {"width": 1280, "height": 720}
HALF_A_LAPTOP = {"width": 683, "height": 657}
# The story is left out: its oldest lines are meant to scroll away.
SPILLING = """() => [...document.querySelectorAll("html, #dice :is(div, ol, li, section)")]
    .filter((box) => !box.closest(".dice-story"))
    .filter((box) => box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 2)
    .map((box) => box.className || box.tagName)"""
RENDER = """async ([view, lang]) => {
    const { render } = await import("/static/spectator/dice.js");
    await (await import("/static/common/gettext.js")).speak(null, lang);
    render(document.getElementById("dice"), view);
}"""


@contextmanager
def watching(browser, tmp_path, lang="en"):
    with served(tmp_path, "[web]\nspectator = true") as server, browser.new_page(viewport=TV) as page:
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        server.rig.command(Dice())
        page.goto(f"{server.url}/spectator?lang={lang}")
        expect(page.locator(".dice-asking")).to_have_css("display", "grid")
        yield server.rig, page
        assert problems == []


def check(page):
    assert violations(page) == []
    assert page.evaluate(SPILLING) == []


@sampled("lang", ["en", "ja"])
def test_spectators_follow_a_game_from_its_choice_to_its_result(browser, tmp_path, lang):
    game, match = GAMES["ten-dice"], first_game("ten-dice", 2)
    with watching(browser, tmp_path, lang) as (rig, page):
        tap(rig, "front")
        expect(page.locator(".dice-answers [aria-current]")).to_contain_text(GAMES["chinchiro"].title[lang])
        expect(page.locator(".dice-rules")).to_contain_text(GAMES["chinchiro"].rules[lang])
        check(page)

        sit_down(rig, game.id)
        wait_for_turn(rig)
        tap(rig, "front")
        move = match.legal_moves[1]
        expect(page.locator(".dice-move")).to_have_text(move.words[lang])
        expect(page.locator(".dice-rules")).to_contain_text(game.credit[lang])
        pick(rig, move.label)
        expect(page.locator(".dice-roll .tumbling")).to_have_count(move.dice)
        expect(page.locator("#dice circle")).to_have_count(0)

        wait_for_turn(rig)
        match, _ = match.play(move)
        expect(page.locator(".dice-field strong")).to_have_text(str(match.view().field))
        pips = page.locator(".dice-roll .die").evaluate_all(
            "(dice) => dice.map((die) => die.children.length - 1)"
        )
        assert tuple(pips) == match.last_roll.faces
        seats = page.locator(".dice-seats").first.locator("span")
        expect(seats).to_have_text([str(seat) for seat in match.view().places[0].seats])
        check(page)

        while match.result is None:
            tap(rig, "back")
            wait_for_turn(rig)
            match, _ = match.play(match.legal_moves[0])
        expect(page.locator(".dice-players strong")).to_have_text([str(p.score) for p in match.view().places])
        expect(page.locator(".dice-players .first")).to_have_count(len(match.result.winners))
        check(page)

        rig.command(Reset())
        expect(page.locator("#best")).to_be_visible()


def test_chicken_race_names_its_totals_and_a_computer_is_given_no_advice(browser, tmp_path):
    with watching(browser, tmp_path) as (rig, page):
        sit_down(rig, "chicken-race", computers=1)
        wait_for_turn(rig)
        expect(page.locator(".dice-moves")).to_contain_text("BACK confirms")
        tap(rig, "back")
        wait_until(rig, lambda: rig.snapshot.view["turn"] == 1 and rig.snapshot.view["chosen"] is not None)
        expect(page.locator(".dice-moves")).to_have_text(re.compile("^2.*roll"))
        expect(page.locator(".dice-buttons")).to_have_count(0)
        expect(page.locator(".dice-roll p")).to_contain_text("Rolled")
        expect(page.locator(".dice-field")).to_contain_text("Shared total")


def fullest_view(game):
    """A computer game's first view, given the table at its most crowded and the largest roll."""
    players = GAMES[game].players[-1]
    rig = at_table()
    sit_down(rig, game, players)
    wait_for_turn(rig)
    match, tables = first_game(game, players), []
    while match.result is None:
        match, _ = match.play(match.computer_move())
        tables.append(table_view(Sitting(match, 0)))
    roll = {"player": 0, "faces": [6] * 10, "total": 60}
    return rig.snapshot.view | {
        "table": max(tables, key=lambda t: len(str(worded(t, "en")))),
        "roll": roll,
        "story": [roll] * 6,
        "lessons": [lessons.VOID, lessons.DRAWING],
        "new_lessons": 2,
    }


@pytest.mark.sweep
def test_every_game_fits_a_tv_and_half_a_laptop_at_its_fullest(browser, tmp_path):
    with watching(browser, tmp_path) as (_, page):
        for game in GAMES:
            view = fullest_view(game)
            offer = at_table().snapshot.view | {"game": view["game"]}
            for size in (HALF_A_LAPTOP, TV):
                page.set_viewport_size(size)
                for each, lang in product((offer, view), ("en", "ja")):
                    page.evaluate(RENDER, [worded(each, lang), lang])
                    assert page.evaluate(SPILLING) == [], (game, each["step"], lang, size)
            expect(page.locator(".dice-roll strong")).to_have_count(int(GAMES[game].by_total))
            expect(page.locator(".dice-meld")).to_have_count(len(view["table"]["melds"]))
        assert view["table"]["melds"]
        page.set_viewport_size(HALF_A_LAPTOP)
        assert page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") >= 13
        check(page)
