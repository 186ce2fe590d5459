"""Photograph the settings for docs/images/settings.png: python -m tests.tools.settings_picture"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.firmware.net.web.serving import served

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "settings.png"
WIDTH, HEIGHT, GAP = 390, 780, 16


def main():
    sheet = Image.new("RGB", (3 * WIDTH + 2 * GAP, HEIGHT), "white")
    with TemporaryDirectory() as folder, served(Path(folder)) as prop, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})

        def shoot(place, ready):
            page.wait_for_selector(ready)
            page.evaluate("scrollTo(0, 0)")
            sheet.paste(Image.open(io.BytesIO(page.screenshot())), (place * (WIDTH + GAP), 0))

        page.goto(f"{prop.url}/owner#settings")
        shoot(0, ".page-link")
        page.click(".page-link")
        page.fill("#key-game-time", "120:00")
        page.keyboard.press("Enter")
        shoot(1, ".marked")
        page.click("text=Discard")
        page.goto(f"{prop.url}/owner#settings/room")
        page.select_option("#recipe", "Node-Redscape")
        shoot(2, ".marked")
    ImageOps.posterize(sheet, 6).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
