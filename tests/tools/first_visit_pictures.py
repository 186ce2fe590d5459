"""Draws the first visit's picture for the manual: python -m tests.tools.first_visit_pictures [FOLDER]"""

import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.firmware.net.web.owner.first_visit import owner
from tests.firmware.net.web.serving import served
from tests.tools.console_pictures import capture, side_by_side

SCREENS = {
    "level": "A simulated team",
    "panels/ask/B": "Which shape",
    "panels/ask/B/plus/left": "Which picture",
    "panels/ask/B"
    + "/square/top/block-top_left" * 4
    + "/top/block-top_left/RGB": "Does the cube look like this",
}


def screens(page, prop):
    for step, ready in SCREENS.items():
        page.goto(f"{prop.url}/owner#setup/{step}")
        expect(page.locator("main")).to_contain_text(ready)
        yield capture(page)


def main(folder):
    with tempfile.TemporaryDirectory() as state, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*QUIET_CHROMIUM, "--disable-lcd-text"]
        )
        config = 'preset = "escape-room"\n[prop]\nlevel = "lookup"'
        with served(Path(state), config) as prop, owner(browser, prop) as page:
            sheet = side_by_side(list(screens(page, prop)))
    sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(folder / "first-visit.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "docs/images"))
