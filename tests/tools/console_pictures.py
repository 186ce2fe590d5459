"""Draws the console's pictures for the manual: python -m tests.tools.console_pictures [FOLDER]"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from colocube_engine import options
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.firmware.harness import best_move, press_option, solve
from tests.firmware.net.web.console.driver import DESKTOP, console, finished_runs, history, troubled_run
from tests.firmware.net.web.serving import served

CONFIG = '[prop]\nid = "vault-room"\n[lock]\npin = 26\n'
ESCAPE_ROOM = CONFIG.replace("[lock]", 'level = "lookup"\nsleeps = true\nstart_on_press = false\n[lock]')
TABLE = '[prop]\nlevels = true\noffer = ["lookup", "signal", "full"]'
TEAMS = ("Cube Roots", "さいころ部", "Les Défuseurs", "Null Pointers", "Tuesday Club", "Modulo", "青の5")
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


def pictures(browser, prop):
    finished_runs(prop.rig, 24)
    for number in range(1, 24):
        history(prop.rig).name_team(number, TEAMS[number % len(TEAMS)])
    prop.command("set_next", team="Tuesday Club")
    troubled_run(prop.rig)
    with console(browser, prop, {**DESKTOP, "height": 960}) as page:
        yield "desktop", shot(page, "live", ".slip")
        yield "runs", shot(page, "runs", "#run-list button")
    with console(browser, prop) as page:
        screens = [shot(page, "live", ".slip")]
        page.locator("#dial-card").evaluate("card => card.scrollIntoView({block: 'end'})")
        screens.append(capture(page))
        page.select_option("#language", "ja")
        expect(page.locator("#timeline")).to_contain_text("ミス1回目")
        page.locator("#timeline [data-type=strike]").evaluate("item => item.scrollIntoView()")
        screens += [capture(page), shot(page, "scores", ".board")]
        yield "phone", side_by_side(screens)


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


def table(browser, prop):
    for number, team in enumerate(TEAMS[:5]):
        prop.command("set_next", team=team)
        prop.command("start", level="signal" if number % 2 else "lookup", seed=number)
        prop.rig.advance(60 + 17 * number)
        solve(prop.rig)
        prop.command("reset")
    prop.command("start", level="lookup", seed=4)
    with console(browser, prop) as page:
        yield "table", side_by_side([shot(page, "live", "#pause"), shot(page, "scores", ".board")])


def main(folder):
    with tempfile.TemporaryDirectory() as state, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*QUIET_CHROMIUM, "--disable-lcd-text"]
        )
        for draw, config in ((pictures, CONFIG), (booking, ESCAPE_ROOM), (table, TABLE)):
            with served(Path(state, draw.__name__), config) as prop:
                for name, picture in draw(browser, prop):
                    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(
                        folder / f"console-{name}.png", optimize=True
                    )


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "docs/images"))
