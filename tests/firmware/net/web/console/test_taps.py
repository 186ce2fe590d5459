"""A hurried finger and a bad line, in Chromium."""

import pytest
from playwright.sync_api import expect

from colocube_firmware.model.commands import Fail, Hint, Pause, Reset, SetNext, SetStrikes, Start
from colocube_firmware.prop.requests import Report
from tests.firmware.harness import eventually, solve, state
from tests.firmware.net.web.console.driver import blunder, button, console, press_at, start, two_wins
from tests.firmware.net.web.pages import in_no_time
from tests.firmware.net.web.serving import served
from tests.patience import PATIENCE

PLACES = """() => [...document.querySelectorAll("#controls button:not([hidden]), #controls select")]
    .map((node) => node.getBoundingClientRect()).map(({ x, y, width, height }) => [x, y, width, height])"""
CUT_OFF = """() => [...document.querySelectorAll("html, #answer, #controls button, .bar, #status")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1
        || (node !== document.documentElement && node.scrollHeight > node.clientHeight + 1))
    .map((node) => node.textContent.slice(0, 80))"""
# In the page, so that the taps are just too late however slow the machine is.
TAP_ON_THE_SOLVE = """() => {
    const aims = ["reset", "pause"].map((id) => document.getElementById(id).getBoundingClientRect());
    new MutationObserver((changes, observer) => {
        if (document.body.dataset.status !== "solved") return;
        observer.disconnect();
        for (const { x, y } of aims) document.elementFromPoint(x + 20, y + 20).click();
    }).observe(document.body, { attributes: true });
}"""


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path, "[prop]\nsleeps = true\n[lock]\npin = 26\n") as prop:
        yield prop


def commands_from(page):
    sent = []
    page.on(
        "request", lambda request: "/commands/" in request.url and sent.append(request.url.split("/")[-1])
    )
    return sent


def double_tap(page, selector):
    with in_no_time(page):
        page.dblclick(selector)


def test_a_double_tap_acts_once(browser, prop):
    prop.command("wake")
    with console(browser, prop) as page:
        sent, tapped = commands_from(page), ["start", "pause", "resume", "forgive", "hint"]
        for name in tapped:
            if name == "forgive":
                prop.rig.command(SetStrikes(2))
            double_tap(page, f"#{name}")
        double_tap(page, "#reset")  # the question opens under the finger
        double_tap(page, "#confirm-yes")  # and closes over the other controls
        expect(page.locator("#status")).to_have_text("Asleep")
        assert sent == [*tapped, "reset"]


def test_reaching_for_a_control_as_the_team_solves_leaves_the_box_open(browser, prop):
    start(prop.rig)
    with console(browser, prop) as page:
        sent = commands_from(page)
        page.evaluate(TAP_ON_THE_SOLVE)
        solve(prop.rig)
        expect(page.locator("#status")).to_have_text("Solved")
        button(page, "Start").click()
        expect(page.get_by_role("alertdialog")).to_contain_text("the box locks")
        assert (sent, state(prop.rig)["lock"]) == ([], "released")


def test_the_page_tells_the_truth_about_a_command_that_is_held_up(browser, prop):
    start(prop.rig)
    with console(browser, prop) as page:
        held, notice = [], page.locator("#problem")
        page.route("**/add_time", lambda route: held.append(route))
        page.clock.install()
        button(page, "+1:00").click()
        eventually(lambda: page.wait_for_timeout(10) or held)
        page.clock.fast_forward(1000 * PATIENCE)
        expect(notice).to_contain_text("No answer yet to “Add 1:00”. It may still take effect")
        held.pop().fulfill(json=prop.command("add_time", seconds=60))
        expect(notice).to_have_text("“Add 1:00” has now taken effect.×")

        page.route("**/add_time", lambda route: route.abort())
        button(page, "+1:00").click()
        expect(notice).to_contain_text("It may have taken effect, or still may.")

        def an_hour_late(route):
            headers = route.request.headers
            route.continue_(
                headers=headers | {"colocube-expires": str(float(headers["colocube-expires"]) - 3600)}
            )

        page.route("**/add_time", an_hour_late)
        button(page, "+1:00").click()
        expect(notice).to_contain_text("“Add 1:00” was not done. It took too long to reach the prop.")
        assert state(prop.rig)["remaining"] == 960


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_controls_stay_put_and_nothing_is_cut_off(browser, prop, language):
    rig = prop.rig
    with console(browser, prop, {"width": 320, "height": 568}, f"/console?lang={language}") as page:
        places = page.evaluate(PLACES)

        def check(selector):
            expect(page.locator(selector).first).to_be_visible()
            assert (page.evaluate(PLACES), page.evaluate(CUT_OFF)) == (places, []), selector

        check("[data-kind=asleep]")
        rig.command(SetNext(team="W" * 40))
        check("#next")
        start(rig)
        two_wins(rig)
        check("#streak-warning")
        for _ in range(3):
            rig.command(Hint())
        check("#hints li:last-child")
        rig.post(Report("power", "The supply is low.", rig.now))
        rig.command(Pause())
        check("[data-status=paused]")
        rig.command(Fail())
        check("#revive")
        start(rig)
        press_at(rig, "back", 19)
        check("[data-kind=judge]")
        rig.command(Reset())
        rig.command(Start(level="lookup"))
        blunder(rig)
        check("#fact-book")
        solve(rig)
        check("[data-kind=solved]")
        page.evaluate("document.getElementById('offline').hidden = false")
        assert page.evaluate(PLACES) == places
