"""`make old-chromium`: the players' pages in Chromium 77, as Qt 5.14 has it. Needs micromamba."""

import argparse
import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.firmware.dice.players import sit_down, wait_for_turn
from tests.firmware.harness import best_move, eventually, solve
from tests.firmware.net.web.serving import TOKEN, WITH_TOKEN, served
from tests.firmware.net.web.spectator.test_page import OVERFLOWING
from tests.firmware.net.web.test_browsers import FLEX_GAPS

TABLE = 'preset = "convention"\n[prop]\noffer = ["lookup", "signal", "full", "bomb"]\ndice = true\n'
TV, PHONE = (1280, 720), (360, 740)


class Chromium:
    def __init__(self, process, pictures):
        self._process, self._pictures = process, pictures

    def call(self, name, argument=None):
        print(json.dumps([name, argument]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def open(self, url, size):
        self.call("resize", size)
        self.call("open", url)
        self.wait_for(f"location.href === {json.dumps(url)} && document.readyState === 'complete'")

    def wait_for(self, script):
        eventually(lambda: self.call("run", f"Boolean({script})") == "true")

    def shows(self, name, selector):
        self.wait_for(f"[...document.querySelectorAll('{selector}')].some((it) => it.offsetHeight)")
        if self._pictures:
            self.call("picture", str(self._pictures / f"{name.replace(' ', '-')}.png"))
        assert self.call("errors") == []
        print(f"ok  {name}", flush=True)

    def finds_none(self, script):
        assert (found := self.call("run", f"({script}).join()")) == "", found

    def submit(self, **fields):
        for name, text in fields.items():
            self.call("run", f"document.querySelector('[name={name}]').value = {json.dumps(text)}")
        self.call("run", "document.querySelector('form button').click()")


def watch(browser, prop):
    def fits(name, selector):
        browser.shows(name, selector)
        browser.finds_none(OVERFLOWING)
        browser.finds_none(FLEX_GAPS)

    browser.open(f"{prop.url}/spectator", TV)
    fits("the lobby", "#levels .card")
    prop.command("start", level="full")
    for _ in range(2):
        best_move(prop.rig)
    fits("a round", ".side")
    solve(prop.rig)
    fits("the best times", "#best li")
    prop.command("reset")
    prop.command("start", level="bomb")
    fits("a run of several modules", "#in-play .led-cube")
    prop.command("reset")
    prop.command("dice")
    fits("the choice of dice games", ".dice-answers")
    sit_down(prop.rig, "daifugo-joker", players=4)
    wait_for_turn(prop.rig)
    fits("a dice game", ".dice-seats")


def read(browser, prop):
    browser.open(f"{prop.url}/expert?level=full#worksheet", PHONE)
    browser.wait_for("document.querySelector('form')")
    browser.submit(opponent="青5", player="magenta 7")
    browser.shows("the worksheet", ".verdict")
    for level, module in [("lookup", "lookup"), ("signal", "signal"), ("bomb", "varicolored")]:
        browser.open(f"{prop.url}/expert?level={level}&module={module}", PHONE)
        browser.shows(f"the lesson of {module}", ".tutorial")
    browser.open(f"{prop.url}/manual?level=full", PHONE)
    browser.shows("the manual", ".page")
    browser.open(f"{prop.url}/console", PHONE)
    browser.shows("the sign-in", "#token")
    browser.submit(token=TOKEN)
    browser.wait_for("document.querySelector('#cannot-run')")
    print("ok  signed in, the console says that it needs a newer browser")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the browser for the next run")
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each step")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="colocube-rig-") as scratch:
        python = (prefix := options.keep or Path(scratch, "python")) / "bin" / "python"
        if not python.exists():
            create = ["micromamba", "create", "-yq", "-c", "conda-forge", "-p", prefix, "python=3.8", "pip"]
            subprocess.run(create, check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", "PySide2==5.14.2.3"], check=True)
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "QT_QUICK_BACKEND": "software"}
        if os.geteuid() == 0:
            environment["QTWEBENGINE_DISABLE_SANDBOX"] = "1"
        guest = [python, "-I", Path(__file__).with_name("old_chromium_guest.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with (
            served(Path(scratch), TABLE + WITH_TOKEN) as prop,
            subprocess.Popen(guest, env=environment, **pipes) as process,
        ):
            browser = Chromium(process, options.pictures)
            watch(browser, prop)
            print(browser.call("run", "navigator.userAgent"))
            read(browser, prop)


if __name__ == "__main__":
    main()
