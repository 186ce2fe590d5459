"""Every page in a language that is only a catalogue: no English is left, and nothing pokes out at 320 px."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from colocube_firmware.common.words import LANGUAGES, own_name
from colocube_firmware.config.form import PAGES
from colocube_firmware.config.recipes import RECIPES
from colocube_firmware.model.levels import LEVELS, MODULES
from tests.firmware.net.web.made_up import CODE, package_with_it
from tests.firmware.net.web.serving import Served
from tests.ports import free_port
from tests.test_docs import ROOT

pytestmark = pytest.mark.sweep

ONE_OF_EACH = [next(name for name, it in LEVELS.items() if it.modules == (module,)) for module in MODULES]
CONFIG = f"""
[prop]
id = "p1"
language = "{CODE}"
levels = true
offer = {[*ONE_OF_EACH, "bomb"]}
[web]
expert = true
spectator = true
[book]
public = true
[lock]
pin = 16
"""
# Names, and what is typed or shown just so in every language.
AS_IT_IS = [
    "Colocube", "FRONT", "BACK", "NeoPixel", "SPI", "RGB", "RBG", "GRB", "GBR", "BRG", "BGR", "RGBW", "GRBW",
    "Letter", *map(own_name, LANGUAGES), *(word for recipe in RECIPES for word in recipe["name"].split()),
]  # fmt: skip
FAULTS = r"""([fits, asItIs]) => {
  const found = [];
  const word = /(?<![\p{L}\d._/-])[A-Za-z]{3,}(?![\p{L}\d_/-]|\.\w)/gu;
  const read = (text) =>
    text.match(word)?.some((it) => !asItIs.includes(it)) && found.push(`English: ${text.trim()}`);
  const verbatim = "style, script, noscript, code, pre, .digits, .book-mark, .mark b, body [lang]";
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (!texts.currentNode.parentElement.closest(verbatim)) read(texts.currentNode.data);
  }
  for (const name of ["aria-label", "alt", "placeholder", "title"]) {
    for (const node of document.querySelectorAll(`[${name}]`)) read(node.getAttribute(name));
  }
  if (!fits) return found;
  for (const node of document.querySelectorAll("button, .button, .card, dialog, nav, h1, h2, h3")) {
    const meantToScroll = getComputedStyle(node).overflowX !== "visible" && !node.matches("dialog");
    if (node.clientWidth > 1 && node.scrollWidth > node.clientWidth + 1 && !meantToScroll)
      found.push(`Too wide: ${node.cloneNode().outerHTML} ${node.innerText.slice(0, 30)}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) {
    const pokesOut = (node) => node.getBoundingClientRect().right > innerWidth;
    const first = [...document.querySelectorAll("body *")].find(pokesOut) ?? document.body;
    found.push(`Pokes out: ${first.outerHTML.slice(0, 120)}`);
  }
  return found;
}"""


@pytest.fixture(scope="module")
def prop(browser, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("made_up"), free_port()
    package_with_it(folder)
    (folder / "config.toml").write_text(CONFIG)
    command = ["sim", "--config", "config.toml", "--no-browser", "--port", str(port)]
    with subprocess.Popen(
        [sys.executable, "-m", "tests.patience", *command],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert any("http://" in line for line in process.stdout)
            yield Served(None, f"http://127.0.0.1:{port}", [])
        finally:
            process.terminate()


class Reader:
    def __init__(self, page, prop):
        self.page, self.prop, self.faults = page, prop, {}
        page.on("pageerror", lambda error: self.faults.setdefault(error.message, page.url))

    def look(self, ready, fits=True):
        self.page.wait_for_selector(f"html[lang={CODE}] :is({ready})", state="attached")
        for fault in self.page.evaluate(FAULTS, [fits, AS_IT_IS]):
            self.faults.setdefault(fault, self.page.url)

    def open(self, path, ready, fits=True):
        self.page.goto("about:blank")
        self.page.goto(self.prop.url + path)
        self.look(ready, fits)

    def command(self, name, **arguments):
        assert self.prop.post(f"/api/commands/{name}", arguments).status < 300


@pytest.fixture
def reader(browser, prop):
    with closing(browser.new_context(viewport={"width": 320, "height": 640}, locale=CODE)) as context:
        yield Reader(context.new_page(), prop)


def test_the_players_pages(reader):
    for level in (*ONE_OF_EACH, "bomb"):
        reader.open(f"/manual?level={level}", ".page")
        for paper in ("cards", "sheet"):
            reader.open(f"/manual/{paper}?level={level}", ".page", fits=False)
        reader.open(f"/expert?level={level}", "main > *")
        for tab in reader.page.locator("#tabs a").all()[1:]:
            tab.click()
            reader.look(f"#tabs [aria-current=page][href='{tab.get_attribute('href')}']")
    reader.open("/manual/sign", ".page", fits=False)
    reader.open("/spectator", "#levels .card")
    reader.command("start", level="bomb")
    reader.look("#status h2")
    reader.open("/", "#step:not(:empty)")
    reader.command("reset")
    assert not reader.faults, "\n".join(f"{fault} in {url}" for fault, url in reader.faults.items())


def test_the_console(reader):
    page = reader.page
    reader.open("/console", "#why:not(:empty)")
    for level in ONE_OF_EACH:
        reader.command("reset")
        page.wait_for_selector("body[data-status=idle]")
        for name, arguments in [("start", {"level": level}), *[("hint", {})] * 3]:
            reader.command(name, **arguments)
        reader.look("#hints li:nth-child(3) button")
    reader.command("solve")
    page.click("#plan")
    reader.look("#next-pages a")
    page.keyboard.press("Escape")
    for tab, ready in {"prop": "#mute", "runs": "#run-list button", "scores": "#boards > *"}.items():
        page.click(f"#tab-{tab}")
        reader.look(ready)
    reader.command("reset")
    assert not reader.faults, "\n".join(f"{fault} in {url}" for fault, url in reader.faults.items())


def test_the_owners_pages(reader):
    for name in PAGES:
        reader.open(f"/owner#settings/{name}", "main h2")
    for name in ("setup", "theme", "backups", "system"):
        reader.open(f"/owner#{name}", "main p")
    reader.open("/owner#support", "main li")
    assert not reader.faults, "\n".join(f"{fault} in {url}" for fault, url in reader.faults.items())
