"""Draws the console's pictures for the manual: python -m tests.tools.console_pictures [FOLDER]"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from colocube_engine import options
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.firmware.harness import best_move, press_option
from tests.firmware.net.web.console.driver import DESKTOP, console, troubled_run
from tests.firmware.net.web.serving import served

CONFIG = '[prop]\nid = "vault-room"\n[lock]\npin = 26\n'
ESCAPE_ROOM = 'preset = "escape-room"\n' + CONFIG
MARGIN = 24


def shot(page, tab, ready):
    page.click(f"#tab-{tab}")
    expect(page.locator(ready).first).to_be_visible()
    page.mouse.move(0, 0)
    return capture(page)


def capture(page):
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(pictures):
    width, height = pictures[0].size
    sheet = Image.new("RGB", ((width + MARGIN) * len(pictures) - MARGIN, height), "white")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + MARGIN), 0))
    return sheet


def desktop(browser, prop):
    prop.command("set_next", team="Tuesday Club")
    troubled_run(prop.rig)
    with console(browser, prop, {**DESKTOP, "height": 960}) as page:
        yield "desktop", shot(page, "live", ".slip")


def booking(browser, prop):
    with console(browser, prop) as page:
        screens = [shot(page, "live", "#wake")]
        prop.command("start", seed=4)
        best_move(prop.rig)
        prop.command("hint")
        screens.append(shot(page, "live", "#timeline [data-type=hint]"))
        wrong = next(
            o for o in options(prop.rig.snapshot.run.game, prop.rig.snapshot.rules) if o.outcome == "strike"
        )
        press_option(prop.rig, wrong)
        page.locator("#timeline [data-type=strike]").evaluate(
            "item => item.scrollIntoView({block: 'center'})"
        )
        yield "booking", side_by_side([*screens, capture(page)])


def main(folder):
    with tempfile.TemporaryDirectory() as state, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*QUIET_CHROMIUM, "--disable-lcd-text"]
        )
        for draw, config in ((desktop, CONFIG), (booking, ESCAPE_ROOM)):
            with served(Path(state, draw.__name__), config) as prop:
                for name, picture in draw(browser, prop):
                    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(
                        folder / f"console-{name}.png", optimize=True
                    )


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "docs/images"))
