"""A run of several modules, and a booking that begins too soon, on a small phone."""

from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect

from colocube_engine import best_presses
from colocube_firmware.common.words import LANGUAGES
from tests.firmware.harness import do, state
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.console.driver import answer_dialog, button, console
from tests.firmware.net.web.serving import served

SMALL = {"width": 320, "height": 568}
UNCOVERED = """(node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


def test_the_game_master_follows_a_bomb_and_solves_one_module(browser, tmp_path):
    with served(tmp_path) as prop, console(browser, prop, SMALL) as page:
        rig = prop.rig
        serial = do(rig, "start", level="bomb", seed=1)["serial"]
        expect(page.locator("#fact-serial")).to_have_text(serial)
        button(page, "Give a hint (1 of 3)").click()
        page.wait_for_function(f"() => ({UNCOVERED})(document.querySelector('#hints li'))")

        button(page, "Solve this module").click()
        expect(page.get_by_role("alertdialog")).to_contain_text("and Varicolored begins")
        answer_dialog(page, "Solve this module")
        expect(page.locator("#who")).to_have_text("2/3 Varicolored")
        expect(page.locator("#modules small")).to_have_text(["Solved", "In play", "Not solved yet"])
        assert violations(page) == []
        assert prop.post("/api/commands/solve_module", {"number": 1}).status == 409

        button(page, "Solve this module").click()
        do(rig, "solve_module")
        expect(page.get_by_role("alertdialog")).to_be_hidden()

        page.click("#tab-runs")
        row = page.locator("#run-list button")
        expect(row).to_contain_text("modules 2/3")
        rig.advance(75)
        expect(row).to_contain_text("01:15")
        row.click()
        do(rig, "hint")
        expect(page.locator("#run-facts")).to_contain_text("hints 2")
        expect(page.locator("#run-timeline [data-type=hint]")).to_have_count(2)
        do(rig, "fail")
        expect(page.locator("#run-facts")).to_contain_text("Failed")
        expect(page.locator("#chart-modules [scope=rowgroup]")).to_have_count(3)


def test_a_plan_does_not_go_to_the_following_team_when_the_room_wakes_the_prop(browser, tmp_path):
    with served(tmp_path, 'preset = "escape-room"') as prop, console(browser, prop) as page:
        rig = prop.rig

        def wake_first(route):
            do(rig, "wake")
            route.continue_()

        for team in ("Owls", "Bats"):
            do(rig, "reset")
            expect(page.locator("#status")).to_have_text("Asleep")
            button(page, "Next team").click()
            page.get_by_label("Their name").fill(team)
            if team == "Owls":
                do(rig, "wake")
            else:
                page.route("**/set_next", wake_first, times=1)
                button(page, "Save").click()
                expect(page.locator("#planning-problem")).to_have_text("Nothing was saved.")
            button(page, "Name this run").click()
            expect(page.locator("#who")).to_contain_text(team)
            assert state(rig)["next"] is None


@pytest.mark.sweep
def test_the_longest_answer_and_the_offline_bar_hide_no_text(browser, tmp_path):
    with ExitStack() as serving:
        prop = serving.enter_context(served(tmp_path))
        with console(browser, prop, SMALL) as page:
            answer = page.locator("#answer")
            for seed in count():
                do(prop.rig, "start", level="lookup", seed=seed)
                if best_presses(prop.rig.snapshot.run)[0].half == "front":
                    break
                do(prop.rig, "reset")
            do(prop.rig, "pause")
            expect(answer).to_contain_text("once the clock runs")
            for language in LANGUAGES:
                page.select_option("#language", language)
                expect(page.locator("html")).to_have_attribute("lang", language)
                assert answer.evaluate("(node) => node.scrollHeight <= node.clientHeight")
            serving.close()
            expect(page.locator("#offline")).to_be_visible()
            assert page.locator(".advice").evaluate(UNCOVERED)
