"""Redraws the spectators' page: python -m tests.tools.spectator_picture"""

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

TABLE = 'preset = "convention"'
TEAMS = [
    ("lookup", "Dice Goblins"), ("lookup", "立方体同好会"), ("lookup", ""), ("echo", "Sum of Us"),
    ("echo", "Meeple People"), ("full", "Off by One"),
]  # fmt: skip


def spectator(browser, server, folder):
    rig = server.rig
    for number, (level, team) in enumerate(TEAMS, 1):
        rig.command(Start(level=level))
        rig.advance(5 * number)
        solve(rig)
        rig.command(Reset())
        assert rig.writer.flush()
        server.post(f"/api/runs/{number}/team", {"name": team})
    rig.advance(3)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{server.url}/spectator")
    expect(page.get_by_text(TEAMS[0][1])).to_be_visible()
    rig.command(Start(level="full", seed=3))
    for _ in range(5):
        best_move(rig)
    expect(page.locator("#in-play .seat:last-child .cube-chip")).to_have_text(
        str(rig.snapshot.run.game.player)
    )
    expect(page.locator(".side").first).to_have_css("display", "grid")  # its styles come with the module
    save_side_by_side([BytesIO(page.screenshot())], folder / "spectator.png")


def main(folder):
    with (
        TemporaryDirectory() as state,
        served(Path(state), TABLE) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        spectator(browser, server, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
