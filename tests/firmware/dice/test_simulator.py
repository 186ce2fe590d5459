"""The dice table on the simulator's page, in real Chromium."""

import pytest
from playwright.sync_api import expect

from colocube_engine.dice import GAMES
from colocube_firmware.dice.lessons import SEAT
from colocube_firmware.model.commands import Dice, Start
from tests.firmware.dice.players import first_game, sit_down, tap, wait_for_turn
from tests.firmware.dice.test_spectator import HALF_A_LAPTOP
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.serving import served


@pytest.mark.sweep
def test_half_a_laptop_tells_a_newcomer_how_to_play_and_how_to_leave(browser, tmp_path):
    with (
        served(tmp_path, "[web]\nspectator = true") as prop,
        browser.new_page(viewport=HALF_A_LAPTOP) as page,
    ):
        page.goto(prop.url)
        page.get_by_role("button", name="Dice games").click()
        expect(page.locator(".dice-question")).to_have_text("Which game?")
        sit_down(prop.rig, "rummy", players=3, computers=2)
        wait_for_turn(prop.rig)
        move = first_game("rummy", 3).legal_moves[0].words.en
        for text in (
            GAMES["rummy"].rules.en,
            move,
            SEAT,
            "Player 1 to move",
            "Order of play",
            "hold both",
        ):
            expect(page.locator(".dice").get_by_text(text)).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("link", name="Spectators' page")).to_have_attribute(
            "href", "/spectator?lang=en"
        )
        assert violations(page) == []

        for _ in range(2):
            tap(prop.rig, "back")
        expect(page.locator(".too-soon")).to_be_in_viewport()
        page.get_by_role("button", name="Leave the table").click()
        expect(page.locator("#levels")).to_be_visible()
        expect(page.locator(".dice-rules")).to_have_count(0)


def test_the_page_cancels_a_puzzle_and_says_how_to_turn_the_spectators_page_on(browser, tmp_path):
    with served(tmp_path) as prop, browser.new_page() as page:
        prop.rig.command(Start())
        page.goto(prop.url)
        expect(page.locator("#open-dice")).to_be_disabled()
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#cancel")).to_be_disabled()
        assert prop.rig.snapshot.activity == "idle"
        prop.rig.command(Dice())
        expect(page.locator("#dice")).to_contain_text("web.spectator = true")
        expect(page.locator("#dice a")).to_be_hidden()
