"""Photograph the simulator for docs/images/simulator.png: python -m tests.tools.sim_picture"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from colocube_engine import Cube
from colocube_firmware.model.commands import Start
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.firmware.harness import best_move
from tests.firmware.net.web.serving import served

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "simulator.png"
WIDTH, HEIGHT = 1200, 680


def main():
    with TemporaryDirectory() as folder, served(Path(folder)) as prop, sync_playwright() as playwright:
        prop.rig.command(Start(level="lookup", deal=(Cube.parse("G2"), Cube.parse("M7"))))
        best_move(prop.rig)
        prop.rig.wait_for(34)
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        page = browser.new_page(
            viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=2, reduced_motion="reduce"
        )
        page.goto(prop.url)
        expect(page.get_by_label("Cube: magenta 7")).to_be_attached()
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # Six bits a channel look the same, in a much smaller file.
    ImageOps.posterize(shot.reduce(2), 6).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
