"""axe-core, the keyboard and a narrow screen."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from colocube_firmware.model.commands import Hint, Reset, SelfTest
from colocube_firmware.prop.requests import Report
from tests.firmware.harness import solve, state
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.console.driver import (
    DESKTOP,
    PHONE,
    console,
    finished_runs,
    history,
    start,
    troubled_run,
    two_wins,
)
from tests.firmware.net.web.serving import served
from tests.sweeps import sampled

CONFIG = f'[prop]\nid = "{"w" * 32}"\n[game]\nstrikes = 5\n[lock]\npin = 26\n'
READY = {"live": ".slip", "prop": "#mute", "runs": "#run-list button", "scores": ".board"}

# Anything that pokes out of the screen, or out of its own button.
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll("button, .card, dialog")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.outerHTML.slice(0, 80))"""


def check(page):
    assert violations(page) == []
    assert page.evaluate(OVERFLOWING) == []


@sampled("language", ["en", "ja"])
@sampled("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_tab_and_dialog_passes_axe_and_fits(browser, tmp_path, viewport, language):
    with served(tmp_path, CONFIG.replace("[prop]", f'[prop]\nlanguage = "{language}"')) as prop:
        finished_runs(prop.rig, 5)
        history(prop.rig).name_team(1, "W" * 40)
        troubled_run(prop.rig)
        prop.rig.command(Hint())
        prop.rig.post(Report("power", "The Pi's supply is too low.", prop.rig.now))
        with console(browser, prop, viewport) as page:
            page.click("#dial-card summary")
            for tab, ready in READY.items():
                page.click(f"#tab-{tab}")
                expect(page.locator(ready).first).to_be_visible()
                check(page)
            for tab, opener, ready in [
                ("scores", "#name-team-1", "#team"),
                ("runs", "#run-1", "#run-timeline li"),
                ("live", "#reset", "#confirm-yes"),
            ]:
                page.click(f"#tab-{tab}")
                page.click(opener)
                expect(page.locator(ready).first).to_be_visible()
                check(page)
                page.keyboard.press("Escape")


@pytest.mark.sweep
def test_the_other_states_pass_axe(browser, tmp_path):
    with (
        ExitStack() as service,
        console(browser, prop := service.enter_context(served(tmp_path, CONFIG))) as page,
    ):
        check(page)
        start(prop.rig)
        two_wins(prop.rig)
        expect(page.locator("#streak-warning")).to_be_visible()
        check(page)
        solve(prop.rig)
        expect(page.locator("#name-team")).to_be_visible()
        check(page)
        prop.rig.command(Reset())
        prop.rig.command(SelfTest())
        page.click("#tab-prop")
        page.click("#qr summary")
        expect(page.locator("progress")).to_be_visible()
        check(page)
        service.close()
        page.click("#tab-live")
        expect(page.locator("#offline")).to_be_visible()
        check(page)


def tab_to(page, selector):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"the keyboard never reaches {selector}")


@pytest.mark.sweep
def test_a_run_is_managed_from_the_keyboard_alone(browser, tmp_path):
    with served(tmp_path) as prop, console(browser, prop, DESKTOP) as page:
        keys = page.keyboard
        for control, status in (("#start", "Running"), ("#pause", "Paused"), ("#resume", "Running")):
            tab_to(page, control)
            keys.press("Enter")
            expect(page.locator("#status")).to_have_text(status)

        tab_to(page, "#reset")
        for leave in ("Escape", "Enter"):  # Cancel has the focus, so a second Enter is harmless
            expect(page.locator("#reset")).to_be_enabled()
            keys.press("Enter")
            expect(page.locator("#confirm").get_by_role("button", name="Cancel")).to_be_focused()
            keys.press(leave)
            expect(page.locator("#reset")).to_be_focused()
        assert state(prop.rig)["status"] == "running"
        for awaited, key in (("#reset", "Enter"), ("#confirm-yes", "Tab"), ("#confirm-yes", "Enter")):
            expect(page.locator(awaited)).to_be_enabled()
            keys.press(key)
        expect(page.locator("#status")).to_have_text("Ready")

        tab_to(page, "#tab-live")
        for key, tab in [
            ("ArrowLeft", "scores"),
            ("Home", "live"),
            ("End", "scores"),
            ("ArrowRight", "live"),
        ]:
            keys.press(key)
            expect(page.locator(f"#tab-{tab}")).to_be_focused()
            expect(page.get_by_role("tabpanel")).to_have_id(tab)
        keys.press("ArrowRight")
        expect(page.locator("#mute")).to_be_visible()
        tab_to(page, "#mute")
        with page.expect_response("**/mute"):
            keys.press("Space")
        assert state(prop.rig)["muted"]
