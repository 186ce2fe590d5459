"""Redraws the open pages' pictures: python -m tests.tools.open_page_pictures"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from colocube_firmware.model.commands import Reset, Start
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.firmware.harness import best_move, solve
from tests.firmware.net.web.serving import served
from tests.tools.manual_pictures import IMAGES, save_side_by_side

TABLE = 'preset = "convention"\n[prop]\noffer = ["lookup", "signal", "full"]'
TEAMS = [
    ("lookup", "Dice Goblins"), ("lookup", "立方体同好会"), ("lookup", ""), ("signal", "Sum of Us"),
    ("signal", "Meeple People"), ("full", "Off by One"),
]  # fmt: skip


def expert(browser, url, folder):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto(f"{url}/expert")
    page.get_by_role("button", name="Next").click()
    shots = [page.screenshot()]
    page.goto(f"{url}/expert?level=full")
    page.get_by_role("link", name="Worksheet", exact=True).click()
    for label, text in (("Their cube", "B5"), ("Our cube", "M7"), ("Our value", "10"), ("Their value", "4")):
        page.get_by_label(label).fill(text)
    shots.append(page.screenshot())
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".verdict")).to_be_visible()
    page.locator(".result").evaluate("result => result.scrollIntoView()")
    shots.append(page.screenshot())
    save_side_by_side(map(BytesIO, shots), folder / "expert.png")


def spectator(browser, server, folder):
    rig = server.rig
    for number, (level, team) in enumerate(TEAMS, 1):
        rig.command(Start(level=level))
        rig.advance(17 * number)
        solve(rig)
        rig.command(Reset())
        assert rig.writer.flush()
        server.post(f"/api/runs/{number}/team", {"name": team})
    rig.advance(3)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{server.url}/spectator")
    expect(page.locator("#best li")).to_have_count(len(TEAMS))
    save_side_by_side([BytesIO(page.screenshot())], folder / "spectator-idle.png")
    rig.command(Start(level="full", seed=3))
    for _ in range(5):
        best_move(rig)
    expect(page.locator("#in-play .seat:last-child .cube-chip")).to_have_text(
        str(rig.snapshot.run.game.player)
    )
    save_side_by_side([BytesIO(page.screenshot())], folder / "spectator.png")


def main(folder):
    with (
        TemporaryDirectory() as state,
        served(Path(state), TABLE) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        expert(browser, server.url, folder)
        spectator(browser, server, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
