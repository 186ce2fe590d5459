"""The code book's levels and an escape room's day, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from colocube_engine.book import book_mark
from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import FollowClock, Hint, Start
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.mqtt.peers import read_peer
from colocube_firmware.prop.requests import Report
from colocube_firmware.prop.settings import Reconfigure
from tests.firmware.harness import do, eventually, solve, state
from tests.firmware.net.web.console.driver import (
    advised_press,
    answer_dialog,
    blunder,
    button,
    console,
    start,
)
from tests.firmware.net.web.serving import served
from tests.sweeps import sampled

BOOK = 987654321
ROOM = f"""
[prop]
sleeps = true
keeps_result = true
start_on_press = false
[book]
seed = {BOOK}
[lock]
pin = 26
"""


def test_a_booking_from_sleep_to_reset(browser, tmp_path):
    with served(tmp_path, ROOM) as prop, console(browser, prop) as page:
        rig = prop.rig
        expect(page.locator("#status")).to_have_text("Asleep")
        button(page, "Next team").click()
        page.get_by_label("Their name").fill("<b>Owls</b>")
        page.get_by_label("What they play").select_option("Lookup")
        page.get_by_label("Their time").fill("an hour")
        page.keyboard.press("Enter")
        expect(page.locator("#planning-problem")).to_contain_text("such as 15 or 7:30")
        page.get_by_label("Their time").fill("７：３０")
        page.keyboard.press("Enter")
        expect(page.locator("#next")).to_have_text("Next: <b>Owls</b>, Lookup, 7:30.")

        button(page, "Wake").click()
        expect(page.locator("#fact-book")).to_have_text(book_mark(BOOK))
        expect(page.locator("#who")).to_have_text("<b>Owls</b>Lookup")
        expect(page.locator("#legend li")).to_have_text(["Right", "Ignored", "Strike"])
        rig.command(FollowClock(450))
        expect(page.locator("#follows")).to_be_visible()
        for _ in range(3):
            blunder(rig)
        expect(button(page, "Forgive a strike")).to_be_hidden()
        expect(button(page, "Start")).to_be_disabled()
        button(page, "Revive").click()
        answer_dialog(page, "Revive")
        button(page, "Resume").click()
        expect(page.locator("#status")).to_have_text("Running")
        solve(rig)
        expect(page.locator("#unranked")).to_contain_text("because staff changed")
        expect(page.locator("#then")).to_have_text("The result stays until you reset the prop.")
        button(page, "Reset").click()
        expect(page.locator("#status")).to_have_text("Asleep")
        page.click("#tab-runs")
        expect(page.locator("#chart-causes tr").first).to_have_text("Not the book's press3")
        assert str(BOOK) not in page.content()


def test_the_next_teams_time_can_be_taken_away_and_the_prop_put_to_sleep(browser, tmp_path):
    with served(tmp_path) as prop, console(browser, prop) as page:
        do(prop.rig, "set_next", team="Owls", seconds=60, level="signal")
        expect(page.locator("#level")).to_have_value("signal")
        button(page, "Next team").click()
        page.get_by_label("Their time").fill("")
        button(page, "Save").click()
        expect(page.locator("#next")).to_have_text("Next: Owls, Signal, 15:00.")
        button(page, "Next team").click()
        button(page, "Clear the next team").click()
        expect(page.locator("#next")).to_be_hidden()
        page.click("#tab-prop")
        expect(page.get_by_role("link", name="Owner's settings")).to_have_attribute("href", "/owner")
        button(page, "Put to sleep").click()
        expect(page.locator("#status")).to_have_text("Asleep")


def test_with_strikes_off_the_answer_allows_for_a_lockout_and_solves_signal(browser, tmp_path):
    config = '[game]\nstrikes = "off"\nstrike_time = "1:00"\nstrike_lockout = "30s"\n'
    with served(tmp_path, config) as prop, console(browser, prop) as page:
        rig, advice = prop.rig, page.locator(".advice")
        rig.command(Start(level="signal"))
        blunder(rig)
        expect(page.get_by_role("img", name="Strikes: 1. There is no limit.")).to_be_visible()
        expect(page.locator("#then")).to_have_text(
            f"The buttons are locked for {state(rig)['lockout']} s more."
        )
        expect(page.locator("#timeline [data-type=strike]")).to_contain_text("1:00")
        for _ in range(2):
            half, _, wait = advised_press(page, rig)
            rig.advance(wait)
            rig.press(half.lower())
            rig.advance(3)
            expect(advice).to_contain_text("at any second")
            rig.press("front" if "FRONT" in advice.text_content() else "back")
            rig.advance(3)
        expect(advice).to_contain_text("Solved in")
        assert (state(rig)["status"], state(rig)["strikes"]) == ("solved", 1)


def test_a_lucky_levels_solve_is_listed_and_says_why_it_is_not_ranked(browser, tmp_path):
    with served(tmp_path) as prop, console(browser, prop) as page:
        rig = prop.rig
        start(rig, level="taster", seconds=22)
        rig.wait_for(20)
        for _ in range(2):
            rig.press("back")
            rig.advance(1.5)
        expect(page.locator("#unranked")).to_contain_text("guessing can solve this level")
        page.click("#tab-runs")
        expect(page.locator("#run-list button").first).to_contain_text("not ranked")
        page.click("#tab-scores")
        expect(page.locator("#solved li")).to_contain_text("Taster (practice) · luck can solve this level")


def test_a_doubtful_lock_has_its_remedies_at_hand(browser, tmp_path):
    with served(tmp_path, ROOM) as prop, console(browser, prop) as page:
        for remedy, lock in (("Reset", "locked"), ("Open the lock", "released")):
            prop.rig.post(Report("saved_lock", "The lock stays closed.", prop.rig.now))
            button(page.locator("#faults"), remedy).click()
            expect(page.locator("#faults")).to_be_empty()
            eventually(lambda lock=lock: state(prop.rig)["lock"] == lock)
        prop.rig.post(Report("saved_lock", "The room is not told.", prop.rig.now))
        button(page.locator("#faults"), "Force a solve").click()
        answer_dialog(page, "Force a solve")
        expect(page.locator("#faults")).to_be_empty()
        eventually(lambda: state(prop.rig)["status"] == "solved")


def test_a_new_code_book_is_a_fault_until_its_pages_are_printed(browser, tmp_path):
    with served(tmp_path, ROOM) as prop, console(browser, prop) as page:
        prop.rig.post(Report("book", "Print them again.", prop.rig.now))
        expect(page.locator("#faults")).to_contain_text("no longer fit")
        button(page.locator("#faults"), "I have printed the new pages").click()
        expect(page.locator("#faults")).to_be_empty()


@pytest.mark.sweep
def test_the_last_strike_is_told_as_the_end_and_hints_outlast_the_last_minute(browser, tmp_path):
    with served(tmp_path, "[game]\nstrikes = 1") as prop, console(browser, prop) as page:
        start(prop.rig)
        for _ in range(3):
            prop.rig.command(Hint())
        expect(page.locator("#stakes")).to_contain_text("ends the run")
        expect(page.locator("#hints li:visible")).to_have_count(3)
        said = page.locator("#hints li").all_text_contents()
        prop.rig.advance(895)
        page.reload()
        expect(page.locator("#clock")).to_have_text("00:05")
        assert page.locator("#hints li").all_text_contents() == said


def test_other_props_are_listed_as_text(browser, tmp_path, monkeypatch):
    markup = "<img src=x onerror=alert(1)>"
    told = {
        "status": "running",
        "remaining": 75,
        "team": markup,
        "faults": [{"code": "E-06", "message": markup}],
    }
    heard = {"state": json.dumps(told).encode(), "console": b"http://127.0.0.1:1/hook/solve"}
    peers = (read_peer("attic", heard | {"availability": b"online"}), read_peer("cellar", heard))
    links = []
    monkeypatch.setattr(Link, "watch_peers", lambda link, watcher: links.append(link))
    with served(tmp_path) as prop, console(browser, prop) as page:
        expect(page.locator("#peers-card")).to_be_hidden()
        links[0].peers = peers
        expect(page.locator("#peers li")).to_have_text(
            [f"atticRunning01:15{markup}⚠ E-06 {markup}", f"cellarOffline--:--⚠ E-06 {markup}"]
        )
        expect(page.get_by_role("link", name="attic")).to_have_attribute("href", "http://127.0.0.1:1/console")


def test_the_prop_tab_follows_the_settings_as_they_change(browser, tmp_path):
    config = '[prop]\nlevel = "{}"\n[web]\nnames = ["cube.localhost"]\n[book]\nseed = {}\n'
    with served(tmp_path, config.format("lookup", 1)) as prop:
        prop.url = prop.url.replace(
            "127.0.0.1", "cube.localhost"
        )  # as through a proxy, so a phone could come
        with console(browser, prop, path="/console#/prop") as page:
            expect(page.locator("#odds")).to_contain_text("LookupGuessing solves at most")
            expect(page.locator("#odds .warn")).to_have_count(0)
            with page.expect_response("**/api/qr.svg*"):
                page.click("#qr summary")
            with page.expect_response("**/api/qr.svg*"):
                prop.rig.command(Reconfigure(parse_config(config.format("taster", 2))))
            expect(page.locator("#odds .warn")).to_contain_text("more than one time in ten")
            expect(page.locator("#book b")).to_have_text(book_mark(2))


@sampled("width", [320, 390])
def test_an_open_box_is_plain_at_the_top_and_moves_no_control(browser, tmp_path, width):
    with served(tmp_path, ROOM) as prop, console(browser, prop) as page:
        page.set_viewport_size({"width": width, "height": 640})
        flag = page.locator("header").get_by_text("Box open")
        expect(page.locator("#status")).to_have_text("Asleep")
        expect(flag).to_be_hidden()
        place = button(page, "Reset").bounding_box()
        prop.command("unlock")
        expect(flag).to_be_in_viewport(ratio=1)
        assert button(page, "Reset").bounding_box() == place
        prop.command("sleep")
        expect(flag).to_be_hidden()
