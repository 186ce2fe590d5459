"""Draw docs/images/dice*.png from LED bytes and the real page: python -m tests.tools.dice_pictures"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from colocube_firmware.dice.pips import dice_picture, pages, player_picture, tumble_picture, winner_picture
from colocube_firmware.model.commands import Dice
from colocube_firmware.render.canvas import Look
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.firmware.dice.players import sit_down, tap, wait_for_turn
from tests.firmware.net.web.serving import served
from tests.tools.contact_sheet import IMAGES, UNFOLDED, sheet, stack

TEN = (1, 2, 3, 4, 5, 6, 6, 5, 4, 3)


def pips(look):
    ten = pages(len(TEN), look)
    pictures = [
        ("turn", player_picture(0, look)),
        ("field 28", player_picture(1, look, 28)),
        ("tumbling", tumble_picture(3, 1, 2, look)),
        ("one die", dice_picture((5,), 3, look)),
        ("4 5 6", dice_picture((4, 5, 6), 4, look)),
        *((" ".join(map(str, TEN[dice])), dice_picture(TEN, 5, look, page)) for page, dice in enumerate(ten)),
        ("joker", dice_picture((), 0, look)),
        ("on the table", dice_picture((2, 2, 6), 1, look, lying=True)),
        ("winner", winner_picture(3, look)),
    ]
    return sheet(pictures, look, 5 if look.sides else len(pictures), UNFOLDED)


def spectator(path):
    with (
        TemporaryDirectory() as folder,
        served(Path(folder), "[web]\nspectator = true") as server,
        sync_playwright() as playwright,
    ):
        rig = server.rig
        rig.command(Dice())
        sit_down(rig, "rummy", players=4, computers=3)
        for _ in range(7):
            wait_for_turn(rig)
            tap(rig, "back")
        wait_for_turn(rig)
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}/spectator")
        page.wait_for_selector(".dice-move")
        page.wait_for_load_state("networkidle")
        page.screenshot(path=path)
        browser.close()


def main():
    stack(pips(Look(sides=True)), pips(Look(sides=False))).save(IMAGES / "dice-pips.png", optimize=True)
    spectator(IMAGES / "dice-spectator.png")


if __name__ == "__main__":
    main()
