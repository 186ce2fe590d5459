"""`make firefox`: the main paths in Firefox, against the simulator. Needs firefox-esr and geckodriver."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from colocube_firmware.config import load_config
from tests.firmware.harness import Sim
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, Served
from tests.rigs import visits
from tests.rigs.phone import BROWSERS, phone


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", choices=BROWSERS, default="firefox")
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each visit's end")
    options = parser.parse_args()
    with (
        TemporaryDirectory(prefix="colocube-rig-") as scratch,
        Sim(folder := Path(scratch), BOTH_TOKENS) as sim,
        phone(options.browser, sim.url, folder) as page,
    ):

        def visit(*steps):
            for step in steps:
                step(page)
                if options.pictures:
                    page.driver.save_screenshot(options.pictures / f"{step.__name__}.png")
                print(f"ok  {step.__name__.replace('_', ' ')}", flush=True)

        print(options.browser, page.driver.capabilities["browserVersion"])
        visits.sign_in(page, OWNER)
        visit(visits.first_visit, visits.pause_and_resume_on_the_console, visits.press_in_the_simulator)
        Served(None, sim.url, []).post("/api/commands/solve", token=OWNER)
        visit(visits.back_up)
        backed_up = load_config(folder / "config.toml")
        visit(visits.change_a_setting)
        assert load_config(folder / "config.toml").game.time == 21 * 60
        visit(visits.restore)
        assert load_config(folder / "config.toml") == backed_up


if __name__ == "__main__":
    main()
