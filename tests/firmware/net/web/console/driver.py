"""The console in a real browser, and some play for it to show."""

import re
from contextlib import closing, contextmanager

from playwright.sync_api import expect

from colocube_engine import Cube, options
from colocube_firmware.model.commands import Fail, Hint, Reset, Start
from colocube_firmware.store.history import History
from tests.firmware.harness import best_move, eventually, press_option, solve

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1360, "height": 900}


@contextmanager
def console(browser, prop, viewport=PHONE, path="/console", **settings):
    """A connected console. An error in its scripts fails the test."""
    with closing(browser.new_context(viewport=viewport, timezone_id="UTC", **settings)) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(prop.url + path)
        expect(page.locator("#clock")).not_to_have_text("--:--")
        yield page
        assert not errors


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answer_dialog(page, name):
    button(page.get_by_role("alertdialog"), name).click()


def caught_up(page, rig):
    expect(page.locator("#clock")).to_have_text(rig.display().replace(".", ""))


def advised_press(page, rig):
    """Half, second and wait. The clock comes first: a message from a moment ago has a longer wait."""
    caught_up(page, rig)
    advice = page.locator(".advice")
    expect(advice).to_contain_text(" at :")
    half, second, wait = re.fullmatch(r"Press (\w+) at :(\d\d) in (\d+) s", advice.text_content()).groups()
    return half, second, int(wait)


def start(rig, deal="B5 R3 G8", **arguments):
    rig.command(Start(deal=tuple(map(Cube.parse, deal.split())), **arguments))


def press_at(rig, half, second):
    rig.wait_for(second)
    rig.press(half)
    rig.advance(3)


def judge(rig, half):
    rig.press(half)
    rig.advance(3)


def blunder(rig):
    run = rig.snapshot.run
    press_option(rig, next(option for option in options(run.game, run.rules) if option.outcome == "strike"))
    rig.advance(2)


def two_wins(rig):
    for second in (20, 8):
        press_at(rig, "back", second)
        judge(rig, "back")


def troubled_run(rig):
    """A late press and the strike that comes of it, then a win and a hint."""
    start(rig, "B5 Y4 C6")
    press_at(rig, "back", 19)
    judge(rig, "back")
    rig.advance(40)
    best_move(rig)
    rig.advance(20)
    best_move(rig)
    rig.advance(30)
    rig.command(Hint())


def history(rig):
    return History(rig.writer.path)


def finished_runs(rig, count):
    """Mostly solves, of varied length and level, with some strikes, hints and failures."""
    for number in range(count):
        rig.command(Start(seed=number, level=("full", "taster", "full", "middle")[number % 4]))
        rig.advance(20 + number * 37 % 170)
        for _ in range(number % 3):
            if number % 2:
                best_move(rig)
            run = rig.snapshot.run
            if mistake := next((o for o in options(run.game, run.rules) if o.outcome == "strike"), None):
                press_option(rig, mistake)
            rig.command(Hint())
        if number % 5 == 4:
            rig.command(Fail())
        solve(rig)
        rig.command(Reset())
    eventually(lambda: history(rig).summary()["runs"] == count)
