"""What people do in a browser, for `make firefox` and `make systemd`."""

import argparse
import time
import zipfile
from pathlib import Path

from selenium.webdriver import Keys

from tests.rigs.phone import BROWSERS, phone

TIME_LIMIT = '[data-key="game.time"] input'


def sign_in(page, password):
    page.open("/owner")
    page.type("[type=password]", password + Keys.ENTER)
    page.until(lambda: "/owner" in page.driver.current_url and page.find("main > div"), "signing in")


def first_visit(page):
    def answer(button, then):
        page.until(lambda: page.find(f'//button[starts-with(normalize-space(), "{button}")]'), button)
        time.sleep(0.5)  # a button that has only just appeared takes a tap for half of a double tap
        page.tap(button)
        page.sees(then)

    page.open("/owner")
    answer("An escape room", "Step 2")
    answer("English", "Step 3")
    answer("Next", "Step 4")
    page.click("[name=level][value=lookup]")
    page.type("[name=minutes]", "12.5")
    page.sees("Guessing solves at most")
    answer("Next", "Step 5")
    answer("A box opens", "Lock only a box")
    answer("Test the lock", "Does the lock hold?")
    answer("It holds", "Does the box open?")
    for step, button in enumerate(("It opens", "Skip", "Skip", "Next"), 6):
        answer(button, f"Step {step}")
    answer("Start a game", "The game has begun")


def change_a_setting(page, time_limit="21:00"):
    page.open("/owner#settings/game")
    page.type(TIME_LIMIT, "soon")
    page.tap("Save")
    page.sees("use a time from")
    page.type(TIME_LIMIT, time_limit)
    page.tap("Save")
    page.sees("Saved, and in force.")


def change_it_again(page):
    change_a_setting(page, "22:00")


def put_the_config_right(page):
    page.open("/owner")
    page.sees("game.time")
    page.tap("Go back to the settings that last worked")
    page.sees("Room software")


def back_up(page):
    page.open("/owner#backups")
    page.tap("Download a backup")
    page.until(lambda: any(map(zipfile.is_zipfile, page.downloads.glob("*.zip"))), "the download")


def restore(page):
    page.open("/owner#backups")
    page.until(lambda: not page.find("[type=file]").send_keys(str(*page.downloads.glob("*.zip"))), "a file")
    page.click('//button[normalize-space()="Restore"]')
    page.sees("Runs in its history: 1.")


def pause_and_resume_on_the_console(page):
    page.open("/console")
    for button, other in (("#pause", "#resume"), ("#resume", "#pause")):
        page.click(button)
        page.until(lambda other=other: (it := page.find(other)).is_displayed() and it.is_enabled(), other)


def press_in_the_simulator(page):
    page.open("/")
    page.sees("Look this cube up", "#step")
    page.until(lambda: page.find("#front").click() or page.find("#strikes .on"), "a strike")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=BROWSERS)
    parser.add_argument("site")
    parser.add_argument("folder", type=Path, help='holds the file "password", and takes the downloads')
    parser.add_argument("visits", nargs="+")
    options = parser.parse_args()
    with phone(options.browser, options.site, options.folder) as page:
        sign_in(page, (options.folder / "password").read_text())
        for visit in options.visits:
            globals()[visit](page)


if __name__ == "__main__":
    main()
