import pytest
from playwright.sync_api import expect

from colocube_firmware.config import load_config
from colocube_hardware.chain import chain_pixels
from colocube_hardware.wiring import CubeSpec
from tests.firmware.harness import eventually, solve
from tests.firmware.net.web.owner.first_visit import (
    owner,
    pass_the_selftest,
    tap,
    tap_picture,
    tap_what_matches,
)
from tests.firmware.net.web.pages import in_no_time
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, served

MISWIRED = CubeSpec(
    chain=("top", "left", "front", "back", "right"),
    rotation=(90, 0, 270, 180, 90),
    serpentine=(True, False, True, True, False),
    mirrored=(False, True, True, False, False),
    pixel_order="RGBW",
)
MIX = 3


def test_a_first_visit_ends_with_a_game_that_works_on_a_miswired_cube(browser, tmp_path):
    with served(tmp_path, 'preset = "classic"\n' + BOTH_TOKENS) as prop, owner(browser, prop) as page:
        rig, main = prop.rig, page.locator("main")
        rig.board.build_cube(MISWIRED)
        page.locator("input[type=password]").fill(OWNER)
        page.keyboard.press("Enter")
        tap(page, "An escape room")
        tap(page, "English")
        page.get_by_label("Players see this name").fill("The Vault")
        tap(page, "Next")
        page.get_by_label("Minutes allowed").fill("12.5")
        page.locator("[value=signal]").check()
        page.locator("[value=lookup]").check()
        expect(main).to_contain_text("Guessing solves at most")
        tap(page, "Next")

        expect(main).to_contain_text("What does a solve give?")
        eventually(lambda: prop.get("/api/setup", token=OWNER).json()["step"] == "reward")
        page.goto(prop.url + "/console")
        page.goto(prop.url + "/owner")
        tap(page, "A box opens")
        expect(page.locator("figcaption")).to_contain_text("yellow pin, 15")
        for button, then, held in (
            ("Test the lock", "Does the lock hold?", True),
            ("now open it", "Does the box open?", False),
            ("lock it and go on", "Which cube", True),
        ):
            tap(page, button)
            expect(main).to_contain_text(then)
            assert rig.board.lock_level is held
        tap(page, "Start the check")
        expect(main).to_contain_text("Only the top face")
        pass_the_selftest(page, prop)
        tap(page, "Next")

        tap(page, "Start lining up")
        taps = 2
        while tap_what_matches(page, prop):
            taps += 1
        tap(page, "save this wiring")
        expect(main).to_contain_text("The panels are lined up")
        saved = load_config(tmp_path / "config.toml").cube
        assert (chain_pixels(saved), saved.pixel_order, taps) == (chain_pixels(MISWIRED), "RGBW", 19)
        tap(page, "Next")
        manual = page.request.get(prop.url + page.get_by_role("link", name="A4").get_attribute("href"))
        assert "The Vault" in manual.text()
        tap(page, "Next")
        tap(page, "Start a game")
        expect(main).to_contain_text("The game has begun")
        expect(main).to_contain_text("A solve opens the box")

        rig.advance(0.5)
        assert (rig.display(), rig.cube()) == ("12:30", rig.snapshot.run.cube)
        solve(rig)
        assert (rig.snapshot.status, rig.snapshot.record.opening.level) == ("solved", "lookup")
        assert rig.board.lock_level is False
        tap(page, "End this game")
        expect(main).to_contain_text("ready for its first team")
        assert rig.snapshot.status == "idle"
        page.goto(prop.url + "/owner")
        expect(page).to_have_url(prop.url + "/owner#settings")


@pytest.mark.sweep
def test_the_offered_code_is_shown_on_a_solve_and_a_backup_brings_it_to_a_new_card(browser, tmp_path):
    with served(tmp_path) as prop, owner(browser, prop, "/owner#setup/reward") as page:
        tap(page, "shows a code")
        code = page.get_by_label("padlock").input_value()
        tap(page, "Next")
        page.get_by_text("wires from the room").click()
        page.get_by_label("wakes the prop").check()
        tap(page, "Skip")
        expect(page.locator("h2")).to_have_text("Line up the panels")
        prop.command("solve")
        prop.rig.advance(10)
        assert (prop.rig.display(), prop.rig.snapshot.config.inputs.pins) == (code, {"wake": 5})
        backup = {"name": "backup.zip", "mimeType": "application/zip", "buffer": prop.get("/api/backup").body}
    with served(tmp_path / "new") as prop, owner(browser, prop) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("link", name="Start from a backup").click()
        page.locator("input[type=file]").set_input_files(backup)
        tap(page, "Restore")
        page.get_by_role("link", name="Check the reward").click()
        tap(page, "Leave it as it is")
        page.goto(prop.url + "/owner#setup/play")
        expect(page.locator("main")).to_contain_text(f"the display shows {code}")


def test_a_double_tap_does_not_reach_the_menu_while_the_next_step_loads(browser, tmp_path):
    with served(tmp_path) as prop, owner(browser, prop, "/owner#setup/panels") as page:
        expect(page.get_by_role("button", name="Start lining up")).to_be_visible()
        # The emptied page scrolls to its top, so the second tap can fall on any of the menu's links.
        link = page.locator("nav").get_by_role("link", name="Help")
        link.hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        assert page.evaluate("location.hash") == "#setup/panels"
        link.click()
        expect(page).to_have_url(prop.url + "/owner#support")


@pytest.mark.sweep
def test_wrong_taps_and_leaving_half_way_change_nothing(browser, tmp_path):
    toml = '[cube]\npixel_order = "BRG"\n'
    with served(tmp_path, toml) as prop, owner(browser, prop, "/owner#setup/panels/ask") as page:
        rig, main, before = prop.rig, page.locator("main"), prop.rig.snapshot.config
        rig.board.build_cube(before.cube)
        tap_picture(page, MIX)
        tap_what_matches(page, prop)
        expect(main).to_contain_text("back to its earlier setting")
        assert rig.snapshot.config == before

        tap(page, "Start lining up")
        tap_what_matches(page, prop)
        with in_no_time(page):
            page.get_by_role("button", name="Square").dblclick(delay=60)
        expect(main).to_contain_text("Where is the bar?")
        page.go_back()
        expect(main).to_contain_text("Which shape")
        page.reload()
        expect(main).to_contain_text("Which shape")
        rig.advance(200)
        tap(page, "Show it again")
        eventually(lambda: rig.snapshot.activity == "lining_up")

        page.get_by_role("link", name="Take back").click()
        expect(main).to_contain_text("all one colour")
        tap_picture(page, MIX)
        tap_picture(page, 0)
        page.get_by_role("link", name="Stop").click()
        eventually(lambda: (rig.snapshot.activity, rig.snapshot.config) == ("idle", before))

        tap(page, "Start lining up")
        tap_picture(page, MIX)
        page.goto(prop.url + "/console")
        eventually(lambda: load_config(tmp_path / "config.toml") == before)


@pytest.mark.sweep
def test_japanese_takes_over_at_once_and_a_game_under_way_is_left_alone(browser, tmp_path):
    with served(tmp_path) as prop, owner(browser, prop, "/owner#setup/language") as page:
        tap(page, "日本語")
        expect(page.locator("h2")).to_have_text("装置の名前は？")
        assert prop.rig.snapshot.config.prop.language == "ja"
        run = prop.command("start")["run"]
        for step, button in (
            ("reward/box", "錠をテスト"),
            ("parts", "点検を始める"),
            ("panels", "向き合わせを始める"),
            ("play", "ゲームを始める"),
        ):
            page.goto(f"{prop.url}/owner#setup/{step}")
            tap(page, button)
            expect(page.get_by_role("alert")).to_contain_text("プレイ中です")
        assert prop.get("/api/state").json()["run"] == run
