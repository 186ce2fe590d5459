"""The Runs and Scores tabs, in Chromium."""

import csv
import sqlite3
import threading
from contextlib import closing

import pytest
from playwright.sync_api import expect

from colocube_firmware.model.commands import Reset, Start
from colocube_firmware.store import rows
from tests.firmware.harness import colocube, eventually, solve
from tests.firmware.net.web.console.driver import console, finished_runs, history, troubled_run
from tests.firmware.net.web.serving import served
from tests.patience import PATIENCE

HOSTILE = [
    '<img src=x onerror="window.hit=1">',
    "=HYPERLINK(1)",
    "{number} $& </li>",
    "مكعب 立方 🎲",
    "W" * 40,
]


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path) as prop:
        yield prop


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path()


def give_name(page, name):
    page.get_by_label("Team name").fill(name)
    page.keyboard.press("Enter")


def bars(page, chart):
    rows = page.locator(f"#chart-{chart} tr").all()
    return {row.locator("th").text_content(): int(row.locator("td").text_content()) for row in rows}


@pytest.mark.sweep
def test_the_charts_the_pages_and_the_csv_hold_every_run(browser, prop):
    finished_runs(prop.rig, 20)
    with console(browser, prop, path="/console#/runs") as page:
        expect(page.locator("#total-runs")).to_have_text("20")
        expect(page.locator("#total-rate")).to_have_text("89%")
        expect(page.locator("#totals")).to_contain_text(
            "16 of 18 runs"
        )  # two were failed by hand within a minute
        assert (bars(page, "results")["Solved"], bars(page, "results")["Failed"]) == (16, 4)
        assert sum(bars(page, "times").values()) == 16
        causes = list(bars(page, "causes").values())
        assert causes == sorted(causes, reverse=True)
        assert sum(causes) == sum(run["strikes"] for run in history(prop.rig).runs()) > 0

        names = page.locator("#run-list strong")
        page.get_by_role("button", name="Older").click()
        expect(names).to_have_text([f"Team {number}" for number in range(5, 0, -1)])
        page.get_by_role("button", name="Newer").click()
        expect(names.first).to_have_text("Team 20")
        assert len(list(csv.reader(download(page, "Export CSV").read_text().splitlines()))) == 21


def test_a_past_run_opens_with_its_timeline_and_a_script_that_replays(browser, prop):
    with console(browser, prop, path="/console#/runs") as page:
        expect(page.locator("#run-list")).to_have_text("No runs yet.")
        troubled_run(prop.rig)
        prop.rig.command(Reset())
        page.get_by_role("button", name="Team 1 Reset").click()
        expect(page.get_by_role("dialog")).to_contain_text("One second late: :20 would have won.")
        replayed = colocube("replay", download(page, "Replay script"))
        assert '"sound": "strike"' in replayed.stdout


@pytest.mark.sweep
def test_a_team_is_named_renamed_removed_and_restored(browser, prop):
    with console(browser, prop) as page, console(browser, prop, path="/console#/scores") as colleague:
        prop.rig.command(Start(level="lookup"))
        solve(prop.rig)
        board = colleague.locator("#board-lookup strong")
        expect(board).to_have_text(["Team 1"])
        page.get_by_role("button", name="Name this team").click()
        give_name(page, "Cube Roots")
        expect(board).to_have_text(["Cube Roots"])

        colleague.get_by_role("button", name="Rename").click()
        give_name(colleague, "x" * 41)
        expect(colleague.locator("#naming-problem")).to_contain_text("at most 40 characters.")
        give_name(colleague, "right\u202eleft")
        expect(colleague.locator("#naming-problem")).to_contain_text("control characters")
        give_name(colleague, "さいころ部")
        expect(board).to_have_text(["さいころ部"])
        expect(page.locator("#who")).to_contain_text("さいころ部")
        expect(colleague.get_by_role("button", name="Rename")).to_be_focused()

        colleague.get_by_role("button", name="Remove").click()
        expect(board).to_have_count(0)
        colleague.get_by_role("button", name="Restore").click()
        expect(board).to_have_count(1)

        page.get_by_role("tab", name="Runs").click()
        page.get_by_role("button", name="さいころ部").click()
        for change, count in (("Remove", 0), ("Restore", 1)):
            page.get_by_role("button", name=change).click()
            expect(board).to_have_count(count)


def test_a_new_day_starts_empty_and_the_old_one_can_be_browsed(browser, prop):
    finished_runs(prop.rig, 4)
    with console(browser, prop, path="/console#/scores") as page:
        teams = page.locator(".board li")
        expect(teams).to_have_count(4)
        page.get_by_role("button", name="Start a new day").click()
        page.locator("#confirm-yes").click()
        expect(page.locator("#day")).to_have_text("Day 2 (today)")
        expect(teams).to_have_count(0)
        page.get_by_role("button", name="The day before").click()
        expect(teams).to_have_count(4)
        page.get_by_role("button", name="The day after").click()
        expect(teams).to_have_count(0)


def test_a_damaged_run_is_listed_with_its_problem(browser, prop):
    finished_runs(prop.rig, 2)
    with closing(sqlite3.connect(prop.rig.writer.path)) as database, database:
        database.execute("UPDATE runs SET level = 'x', result = 'x', strikes = 'x' WHERE number = 1")
    problem = history(prop.rig).runs()[1]["problem"]
    with console(browser, prop, path="/console#/runs") as page:
        expect(page.locator("#run-list button")).to_have_count(2)
        expect(page.locator("#run-1")).to_contain_text(problem)
        expect(page.locator("#run-1")).not_to_contain_text("null")
        page.get_by_role("button", name="Team 1 Damaged").click()
        expect(page.locator("#run-problem")).to_contain_text(problem)


def test_hostile_names_stay_text(browser, prop):
    finished_runs(prop.rig, 6)
    with console(browser, prop, path="/console#/scores") as page:
        for name in HOSTILE:
            page.get_by_role("button", name="Name", exact=True).first.click()
            give_name(page, name)
            expect(page.locator("#boards").get_by_text(name, exact=True)).to_be_visible()
        page.get_by_role("listitem").filter(has_text="<img").get_by_role("button", name="Remove").click()
        expect(page.locator("#undo")).to_contain_text(HOSTILE[0])
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("tab", name="Runs").click()
        for name in HOSTILE:
            page.get_by_role("button", name=name).click()
            expect(page.locator("#run-title")).to_have_text(name)
            page.keyboard.press("Escape")
        runs = page.locator("#run-list")
        longest = runs.locator("strong", has_text=HOSTILE[-1])
        assert longest.bounding_box()["width"] > 0.8 * runs.bounding_box()["width"]
        assert page.evaluate("[window.hit, document.documentElement.scrollWidth]") == [None, 360]
        expect(page.locator("main img, dialog img")).to_have_count(0)
    eventually(lambda: {run["team"] for run in history(prop.rig).runs()} == {*HOSTILE, None})


def test_a_run_that_a_slow_card_stores_late_still_appears(browser, prop, monkeypatch):
    card, write = threading.Event(), rows.write
    monkeypatch.setattr(rows, "write", lambda *what: card.wait(PATIENCE) and write(*what))
    prop.rig.command(Start())
    solve(prop.rig)
    with console(browser, prop) as page:
        with page.expect_response("**/api/runs?*"):
            page.click("#tab-runs")
        with page.expect_response("**/api/runs?*"):
            pass  # its second look finds nothing either
        expect(page.locator("#run-list")).to_have_text("No runs yet.")
        card.set()
        expect(page.locator("#run-1")).to_be_visible()
